//! The styles in which diagrams are drawn.

use super::warrants;

const CAPTION: &str = "\n\n                   Figure 1: State Diagram";

/// Each drawing has the arrows Shut, PUSH, Ajar and Ajar, PULL, Open.
#[track_caller]
fn reads_both_arrows(drawing: &str) {
    let text = format!("{drawing}{CAPTION}");
    warrants(&text, "Shut > PUSH > Ajar", &["Ajar > PUSH > Shut", "Shut > PULL > Ajar"]);
    warrants(&text, "Ajar > PULL > Open", &["Open > PULL > Ajar", "Shut > PULL > Open"]);
}

#[test]
fn unicode_draws_boxes_and_arrows() {
    reads_both_arrows(
        "      ┌──────┐    PUSH     ┌──────┐    PULL     ┌──────┐
      │ Shut ├────────────►│ Ajar ├────────────►│ Open │
      └──────┘             └──────┘             └──────┘",
    );
}

#[test]
fn a_box_may_be_round_or_dotted() {
    reads_both_arrows(
        "       ------     PUSH     ........    PULL     +------+
      ( Shut )------------>: Ajar :------------>| Open |
       ------              ........             +------+",
    );
}

#[test]
fn an_arrowhead_may_be_doubled_or_made_of_slants() {
    reads_both_arrows(
        r"      +------+    PUSH     +------+
      | Shut |----------->>| Ajar |
      +------+             +------+
                              |
                              | PULL
                             \ /
                           +------+
                           | Open |
                           +------+",
    );
}

#[test]
fn two_bars_after_a_word_are_an_or() {
    let text = format!(
        "      +------+  PUSH || KICK  +------+    PULL     +------+
      | Shut |--------------->| Ajar |------------>| Open |
      +------+                +------+             +------+{CAPTION}"
    );
    warrants(&text, "Shut > KICK > Ajar", &["Ajar > KICK > Open"]);
}

#[test]
fn upright_lines_are_states_only_under_the_word_state() {
    let lanes = |head: &str| {
        format!(
            "      Shut {head}          Ajar {head}          Open {head}
         |                   |                   |
         |       PUSH        |                   |
         |------------------>|                   |
         |                   |       PULL        |
         |                   |------------------>|
         |                   |                   |{CAPTION}"
        )
    };
    warrants(&lanes("state"), "Ajar > PULL > Open", &["Open > PULL > Ajar", "Shut > PULL > Open"]);
    assert_ne!(super::answer(&lanes("party"), "Ajar > PULL > Open").verdict, crate::Verdict::Warranted);
}
