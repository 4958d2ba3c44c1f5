//! Which witnesses a reader's proof may use, where it was shown only a part of the document.

use crate::check::{Case, Witness};
use crate::grammar::event::Wording;
use crate::rule::{Role, Span};

/// The passages that a reader was shown.
pub struct Shown<'s>(pub &'s [Span]);

impl Shown<'_> {
    fn has(&self, span: Span) -> bool {
        self.0.iter().any(|passage| passage.overlaps(span))
    }

    /// Whether the event's own words were shown. Otherwise it takes the catalog to know what a reference means.
    fn names_event(&self, case: &Case) -> bool {
        let mut words = case.cited(Role::Trigger);
        words.extend(case.cited(Role::Catalog).into_iter().filter(|&span| self.has(span)));
        let words = Wording::new(&case.edition.view().words(&words));
        case.stated.transition().is_none_or(|stated| Wording::new(&stated.event).share_in(&words) >= 1.0)
    }

    /// Whether what was shown on the way from a trigger to its clause says the trigger again.
    fn repeats(&self, case: &Case, trigger: &[Span]) -> bool {
        let view = case.edition.view();
        let Some(way) = Span::hull(trigger.to_vec()).map(|trigger| trigger.to(case.span())) else {
            return false;
        };
        let on_the_way = self.0.iter().filter(|passage| passage.overlaps(way));
        let parts: Vec<Span> = on_the_way
            .map(|passage| Span::new(passage.start.max(way.start), passage.end.min(way.end)))
            .collect();
        view.words(&parts).contains(&view.words(trigger))
    }

    /// A reader answers for a source, an event and a target, and must have been shown those. The guards and the
    /// effects are the kernel's to supply, wherever they lie.
    pub fn allows(&self, case: &Case, witness: &Witness) -> bool {
        let Witness::Words(cited) = witness else { return true };
        cited.spans.iter().any(|&span| self.has(span))
            || match cited.role {
                Role::Source | Role::Target => false,
                Role::Trigger => self.repeats(case, &cited.spans),
                Role::Catalog => self.names_event(case),
                _ => true,
            }
    }
}
