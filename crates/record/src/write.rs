//! From a record to text or bytes.

use crate::file::{Encoding, RecordFile};
use crate::format::Format;
use crate::handicap;
use crate::node::Node;
use crate::record::Record;
use crate::{csa, jkf, kakinoki, usi};

impl Record {
    /// The record as text. Every line ends in `\n`.
    pub fn write(&self, format: Format) -> String {
        match format {
            Format::Kif => kakinoki::write_kif(self),
            Format::Ki2 => kakinoki::write_ki2(self),
            Format::Bod => kakinoki::write_bod(self),
            Format::Csa => csa::write(self),
            Format::Jkf => jkf::write(self),
            Format::Usi => usi::write(self),
        }
    }

    /// The record as a file, with the extension that its encoding calls for.
    pub fn to_file(&self, format: Format, encoding: Encoding) -> RecordFile {
        RecordFile::new(&self.write(format), format, encoding)
    }

    /// The bytes of [`to_file`](Self::to_file), for a file whose name is settled.
    pub fn to_bytes(&self, format: Format, encoding: Encoding) -> Vec<u8> {
        self.to_file(format, encoding).bytes
    }

    /// What this record has that `format` cannot hold, in words such as `branches` and `times`.
    pub fn omitted_by(&self, format: Format) -> Vec<&'static str> {
        use Format::{Bod, Csa, Ki2, Usi};
        let any = |has: fn(&Node) -> bool| self.nodes().any(|id| has(&self[id]));
        let has_headers = self.headers().any(|(key, value)| key != handicap::KEY && !value.is_empty());
        let parts: [(_, &[Format], _); 7] = [
            ("headers", &[Usi], has_headers),
            ("moves", &[Bod], self.plies() > 0),
            ("branches", &[Bod, Csa, Usi], any(|node| node.next_sibling.is_some())),
            ("times", &[Ki2, Bod, Usi], any(|node| node.time.spent.is_some_and(|spent| spent > 0))),
            ("comments", &[Bod, Usi], any(|node| !node.comments().is_empty())),
            ("bookmarks", &[Bod, Csa, Usi], any(|node| !node.bookmarks().is_empty())),
            ("ending", &[Bod, Usi], self.termination().is_some()),
        ];
        parts.iter().filter(|part| part.2 && part.1.contains(&format)).map(|part| part.0).collect()
    }
}
