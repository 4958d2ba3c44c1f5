//! Shows what the errata of the built-in example change in its machine.

use laser::{ErrataSource, Error, Options, Specification};

fn main() -> Result<(), Error> {
    let mut as_published = Options::default();
    as_published.errata = ErrataSource::Ignored;
    let old = Specification::open("example", &as_published)?.extract()?;
    let new = Specification::open("example", &Options::default())?.extract()?;
    for change in laser::diff(&old, &new).changed {
        println!("{} becomes {} ({})", change.old.transition, change.new.transition, change.new.verdict);
    }
    Ok(())
}
