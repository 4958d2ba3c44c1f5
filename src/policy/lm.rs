//! LASER-LM: a language model orders the actions, which it knows only by opaque IDs.

use super::{Policy, Question, Symbolic};
use crate::Error;
use crate::model::{Prompt, Reply, Session};
use crate::rule::sha256;
use serde_json::json;
use std::sync::Arc;

const TEMPLATE: &str = "rank.v1";
/// The model is asked for its best few. The search takes no more from one order.
const ANSWERED: usize = 8;

pub struct LanguageModel(pub Arc<Session>);

impl Policy for LanguageModel {
    fn rank(&self, question: &Question) -> Result<Vec<usize>, Error> {
        // Actions are listed by a hash, so that neither an ID nor a position gives away the graph's order.
        let mut listed: Vec<usize> = (0..question.actions.len()).collect();
        listed.sort_by_cached_key(|&at| sha256(format!("{} {at}", question.hypothesis).as_bytes()));
        let ids: Vec<String> = (1..=listed.len()).map(|number| format!("a{number}")).collect();
        let describe = |(id, &at): (&String, &usize)| {
            let action = question.actions[at];
            format!("{id}: {}, {} tokens, {}\n", action.target, action.cost.0, json!(action.preview))
        };
        let mut open: Vec<String> = question.residual.iter().map(ToString::to_string).collect();
        open.dedup();
        let user = format!(
            "Hypothesis: {}\nOpen: {}\nActions:\n{}",
            json!(question.hypothesis.to_string()),
            open.join(", "),
            ids.iter().zip(&listed).map(describe).collect::<String>()
        );
        let order = json!({"type": "array", "items": {"type": "string", "enum": ids}, "maxItems": ids.len().min(ANSWERED)});
        let prompt = Prompt {
            name: format!("rank {}", &sha256(user.as_bytes())[..8]),
            template: TEMPLATE,
            system: include_str!("../../prompts/rank.v1.txt").into(),
            recipe: None,
            schema: json!({"type": "object", "properties": {"order": order}, "required": ["order"], "additionalProperties": false}),
            user,
        };
        if self.0.is_off_record(&prompt) {
            self.0.usage().unrecorded += 1;
            return Symbolic.rank(question);
        }
        // The session has recorded a failure as one; the search goes on in the symbolic order.
        let Reply::Json(answer) = self.0.ask(&prompt)? else { return Symbolic.rank(question) };
        let Some(answered) = answer["order"].as_array() else {
            self.0.reject(&prompt);
            return Symbolic.rank(question);
        };
        let known: Vec<usize> =
            answered.iter().filter_map(|id| ids.iter().position(|known| id == known)).collect();
        let distinct = known.iter().collect::<std::collections::BTreeSet<_>>().len();
        let mut usage = self.0.usage();
        usage.invented_ids += answered.len() - known.len();
        usage.repeated_ids += known.len() - distinct;
        usage.missing_ids += ids.len() - distinct;
        Ok(super::repaired(known, ids.len()).into_iter().map(|position| listed[position]).collect())
    }
}
