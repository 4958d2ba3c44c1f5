//! Finds a quote that is not exact: one with elisions, remarks, slips, or several passages in it.

use super::hints::Hints;
use super::quote::ELLIPSIS;
use crate::rule::Span;
use crate::text::words::Words;
use rustc_hash::FxHashMap;

/// How many words in a row must agree for a match to count.
const SEED: usize = 3;
/// How many words the document may have in a gap, beyond those of the quote: by a slip, and by an elision.
const SLIP: usize = 8;
const ELIDED: usize = 600;
/// The most runs that are chained. The chaining is quadratic.
const MAX_RUNS: usize = 1500;
/// A further passage of the same report must match this many words.
const PASSAGE: usize = 8;

/// Words that the quote and the document share in a row.
#[derive(Clone, Copy)]
struct Run {
    quote: usize,
    document: usize,
    length: usize,
}

/// Runs that follow each other in both texts.
struct Chain {
    runs: Vec<Run>,
    words: usize,
}

fn runs(document: &[u64], quote: &[u64]) -> Vec<Run> {
    let mut seeds: FxHashMap<&[u64], Vec<usize>> = FxHashMap::default();
    quote.windows(SEED).enumerate().for_each(|(at, seed)| seeds.entry(seed).or_default().push(at));
    seeds.retain(|_, starts| starts.len() <= 64);
    let mut runs = Vec::new();
    for (at, seed) in document.windows(SEED).enumerate() {
        for &start in seeds
            .get(seed)
            .into_iter()
            .flatten()
            .filter(|&&start| start == 0 || at == 0 || quote[start - 1] != document[at - 1])
        {
            let length = quote[start..].iter().zip(&document[at..]).take_while(|(a, b)| a == b).count();
            runs.push(Run { quote: start, document: at, length });
        }
    }
    runs.sort_by_key(|run| std::cmp::Reverse(run.length));
    runs.truncate(MAX_RUNS);
    runs.sort_by_key(|run| (run.document, run.quote));
    runs
}

/// For each place in the document, the chain that matches the most words. Best first.
fn chains(runs: &[Run], elisions: &[usize]) -> Vec<Chain> {
    let mut best: Vec<(usize, Option<usize>)> = Vec::new();
    for run in runs {
        let link = |(at, before): (usize, &Run)| {
            let (quote_end, document_end) = (before.quote + before.length, before.document + before.length);
            let overlap = quote_end.saturating_sub(run.quote).max(document_end.saturating_sub(run.document));
            let (skipped, passed) =
                (run.quote.saturating_sub(quote_end), run.document.saturating_sub(document_end));
            let elided = elisions.iter().any(|&at| quote_end <= at + 1 && at <= run.quote + 1)
                && before.length.min(run.length) > SEED;
            let fits = overlap < run.length.min(before.length)
                && passed <= skipped.min(4 * SLIP) + if elided { ELIDED } else { SLIP };
            fits.then(|| (best[at].0 + run.length - overlap, Some(at)))
        };
        let linked = runs[..best.len()].iter().enumerate().filter_map(link).max();
        best.push(linked.unwrap_or((run.length, None)));
    }
    let mut ends: Vec<usize> = (0..runs.len()).collect();
    ends.sort_by_key(|&end| std::cmp::Reverse(best[end].0));
    let mut used = vec![false; runs.len()];
    let mut chains: Vec<Chain> = Vec::new();
    for end in ends {
        let mut members: Vec<usize> = std::iter::successors(Some(end), |&at| best[at].1).collect();
        members.reverse();
        if members.iter().all(|&at| !used[at]) {
            members.iter().for_each(|&at| used[at] = true);
            chains.push(Chain { runs: members.into_iter().map(|at| runs[at]).collect(), words: best[end].0 });
        }
    }
    chains
}

impl Chain {
    fn span(&self, document: &Words) -> Span {
        let last = self.runs[self.runs.len() - 1];
        document.span(self.runs[0].document..last.document + last.length)
    }

    /// How many of its words of the quote another chain matches too.
    fn shared(&self, other: &Self) -> usize {
        let overlap = |a: &Run, b: &Run| {
            (a.quote + a.length).min(b.quote + b.length).saturating_sub(a.quote.max(b.quote))
        };
        self.runs.iter().map(|a| other.runs.iter().map(|b| overlap(a, b)).sum::<usize>()).sum()
    }
}

pub fn places(document: &Words, quote: &Words, text: &str, hints: &Hints) -> Vec<Vec<Span>> {
    let elisions: Vec<usize> = text
        .match_indices(ELLIPSIS)
        .map(|(at, _)| quote.spans.partition_point(|word| word.start < at))
        .collect();
    let chains = chains(&runs(&document.ids, &quote.ids), &elisions);
    let Some(best) = chains.first() else { return Vec::new() };
    let competes = |chain: &Chain, with: &Chain| {
        chain.shared(with) * 2 > chain.words && !chain.span(document).overlaps(with.span(document))
    };
    // A rival that is nearly as good leaves the place uncertain. One in the named section needs less.
    let is_close = |chain: &Chain, to: &Chain| {
        let favoured = hints.in_section(chain.span(document)) && !hints.in_section(to.span(document));
        if favoured { chain.words * 10 >= to.words * 7 } else { chain.words + 1 + to.words / 25 >= to.words }
    };
    let rivals = |of: &Chain| {
        chains.iter().filter(|chain| competes(chain, of) && is_close(chain, of)).collect::<Vec<_>>()
    };
    let mut passages = vec![best];
    for chain in chains.iter().skip(1).filter(|chain| chain.words >= PASSAGE) {
        if passages.iter().all(|known| chain.shared(known) * 4 < chain.words) {
            passages.push(chain);
        }
    }
    let matched: usize = passages.iter().map(|chain| chain.words).sum();
    let hinted = hints.in_section(best.span(document));
    let convincing = matched * 2 >= quote.ids.len() && matched >= if hinted { 4 } else { 7 }
        || best.words >= if hinted { 10 } else { 20 } && matched * 5 >= quote.ids.len();
    if !convincing {
        return Vec::new();
    }
    let others = passages[1..].iter().filter_map(|&chain| {
        let mut tied: Vec<&Chain> = [chain].into_iter().chain(rivals(chain)).collect();
        if tied.len() > 1 {
            tied.retain(|chain| hints.in_section(chain.span(document)));
        }
        (tied.len() == 1).then(|| tied[0].span(document))
    });
    let others: Vec<Span> = others.collect();
    let with_others = |chain: &Chain| {
        [chain.span(document)]
            .into_iter()
            .chain(others.iter().copied().filter(|other| !other.overlaps(chain.span(document))))
            .collect()
    };
    [best].into_iter().chain(rivals(best)).map(with_others).collect()
}
