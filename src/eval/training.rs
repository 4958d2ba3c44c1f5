//! State-action pairs for the distilled policy, from generated routes that no suite scores.

use super::generator::{self, Tier};
use super::routes::FIRST_SEED;
use crate::Error;
use crate::check::{Evidence, Reading};
use crate::pipeline::judge::NEIGHBOURS;
use crate::policy::distilled::{self, Features};
use crate::search::{self, Action};

/// As many as the paper fits on, at least.
const PAIRS: usize = 4632;

/// Walks each route from no evidence to closure by random useful actions, and values every action on the way.
pub fn pairs() -> Result<Vec<(Features, f64)>, Error> {
    let mut pairs = Vec::new();
    for seed in 0..FIRST_SEED {
        let route = generator::route(seed, if seed % 2 == 0 { Tier::Easy } else { Tier::Hard }, None);
        let (specification, mut random) = (route.open(), fastrand::Rng::with_seed(seed));
        let cases = specification.judge().cases(Reading::Current, &route.claim);
        let (_, case) = cases
            .first()
            .ok_or_else(|| Error::Usage(format!("the generated route {} was not read", route.id)))?;
        let (actions, mut evidence) = (search::actions(case, NEIGHBOURS), Evidence::new());
        loop {
            let before = case.check(&evidence);
            let mut useful: Vec<&Action> = Vec::new();
            for action in actions.iter().filter(|action| {
                before.open_count() > 0 && !action.evidence.iter().all(|witness| evidence.contains(witness))
            }) {
                let after =
                    case.check(&evidence.iter().chain(&action.evidence).copied().collect()).open_count();
                pairs.push((
                    distilled::features(&action.projection, &before.residual),
                    distilled::target(&action.projection, before.open_count(), after),
                ));
                useful.extend((after < before.open_count()).then_some(action));
            }
            let Some(next) = useful.get(random.u32(..useful.len().max(1) as u32) as usize) else { break };
            evidence.extend(&next.evidence);
        }
        if pairs.len() >= PAIRS {
            break;
        }
    }
    Ok(pairs)
}
