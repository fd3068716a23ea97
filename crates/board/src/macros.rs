//! Help for tables that are computed at compile time.

/// `for` over a range, which `const` code does not have.
macro_rules! each {
    ($name:ident in $range:expr => $body:block) => {
        let mut next = $range.start;
        while next < $range.end {
            let $name = next;
            next += 1;
            $body
        }
    };
}
pub(crate) use each;
