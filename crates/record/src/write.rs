//! From a record to text or bytes.

use crate::file::{Encoding, RecordFile};
use crate::format::Format;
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

    /// The bytes of [`to_file`](Self::to_file), for a file whose name is already chosen.
    pub fn to_bytes(&self, format: Format, encoding: Encoding) -> Vec<u8> {
        self.to_file(format, encoding).bytes
    }
}
