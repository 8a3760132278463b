//! Lists as judges want them printed.

use std::fmt::{Display, Formatter, Result};

/// Prints a list with a space between its items. A format such as `{:.2}` applies to each.
///
/// ```
/// use shared_io::spaced;
///
/// assert_eq!(spaced(&vec![3, 1, 2]).to_string(), "3 1 2");
/// assert_eq!(format!("{:.1}", spaced((1..=2).map(f64::from))), "1.0 2.0");
/// ```
pub fn spaced<T: Display, I: IntoIterator<Item = T> + Clone>(items: I) -> Spaced<I> {
    Spaced(items)
}

// An `impl Display` might have a destructor, and so could not borrow a local in a tail expression.
pub struct Spaced<I>(I);

impl<T: Display, I: IntoIterator<Item = T> + Clone> Display for Spaced<I> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        for (index, item) in self.0.clone().into_iter().enumerate() {
            if index > 0 {
                out.write_str(" ")?;
            }
            item.fmt(out)?;
        }
        Ok(())
    }
}
