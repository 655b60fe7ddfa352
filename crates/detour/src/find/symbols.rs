use object::read::{ExportTarget, NameOrOrdinal};
use object::{Object, ObjectSymbol};

use super::{Miss, only};
use crate::Module;

impl Module {
    /// A function or variable by name: an export, or a hidden one if the file has not been stripped.
    ///
    /// A compiler's clones, such as `name.isra.0`, take other arguments and do not count.
    pub fn find_symbol(&self, name: &str) -> Result<usize, Miss> {
        // An encrypted image is no object file, and has no symbols.
        let file = object::File::parse(self.file().ok_or(Miss::NoFile)?).map_err(|_| Miss::Absent)?;
        let is_named = |symbol: &[u8]| {
            let undecorated = symbol.strip_prefix(b"_").filter(|_| cfg!(windows));
            symbol == name.as_bytes() || undecorated == Some(name.as_bytes())
        };
        let symbols = file.symbols().chain(file.dynamic_symbols()).filter(|symbol| symbol.is_definition());
        let symbols = symbols.filter(|it| it.name_bytes().is_ok_and(is_named)).map(|it| it.address());
        let exports = file.exports().into_iter().flatten().map_while(Result::ok);
        let exports = exports.filter_map(|export| match (export.name(), export.target()) {
            (NameOrOrdinal::Name(name), ExportTarget::Address { address }) if is_named(name) => Some(address),
            _ => None,
        });
        let offsets =
            symbols.chain(exports).map(|address| address.wrapping_sub(file.relative_address_base()));
        only(offsets.map(|offset| self.base().wrapping_add(offset as usize)).filter(|&it| self.holds(it)))
    }
}
