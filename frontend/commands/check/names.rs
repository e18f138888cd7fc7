//! Checks the names in a cart's code against what the console and the cart define.

use std::collections::{BTreeSet, HashSet};

use prometeu_cart::{Cart, Diagnostic};
use prometeu_machine::api;
use prometeu_pcam::Library;
use prometeu_vm::{Heap, Mention, Usage, Vm};

use super::Findings;

/// After this many findings the rest are not looked for, as each takes a search for a suggestion.
const MAX_FINDINGS: usize = 200;
/// An actor's methods that take the name of an action.
const ACTION_METHODS: [&str; 3] = ["perform", "force", "can"];

enum Finding {
    Error(Diagnostic),
    Warning(Diagnostic),
}

struct Checker<'a> {
    cart: &'a Cart,
    /// `None` if the action files have errors.
    library: Option<&'a Library>,
    /// The globals that a cart starts with.
    heap: &'a Heap,
    /// The globals and fields that the cart assigns anywhere.
    assigned: HashSet<&'a [String]>,
    /// The functions whose first argument is the path of a file.
    loaders: HashSet<String>,
}

/// `complete` says that every file was read, so that a global which none assigns is known to be undefined.
pub fn check(
    cart: &Cart,
    library: Option<&Library>,
    files: &[(&str, Vec<Mention>)],
    complete: bool,
    findings: &mut Findings,
) {
    let libraries = api::libraries();
    let vm = Vm::new(&libraries, Default::default());
    let natives = libraries.iter().flat_map(|library| library.natives);
    let loaders = natives.filter(|native| native.params.first().is_some_and(|param| param.name == "path"));
    let assignments =
        files.iter().flat_map(|(_, mentions)| mentions).filter(|mention| mention.usage == Usage::Assigned);
    let checker = Checker {
        cart,
        library,
        heap: vm.heap(),
        assigned: assignments.map(|mention| without_g(&mention.path)).collect(),
        loaders: loaders.map(|native| native.qualified_name().to_string()).collect(),
    };
    let found = files
        .iter()
        .flat_map(|(file, mentions)| mentions.iter().map(move |mention| (*file, mention)))
        .filter_map(|(file, mention)| {
            // A cart's tests get globals of their own.
            let all_globals_known = complete && !file.to_lowercase().starts_with("tests/");
            Some((file, mention.line, checker.name(mention, all_globals_known).or_else(|| checker.literal(mention))?))
        });
    for (file, line, finding) in found.take(MAX_FINDINGS) {
        match finding {
            Finding::Error(diagnostic) => findings.errors.push(diagnostic.in_file(file).at_line(line)),
            Finding::Warning(diagnostic) => findings.warnings.push(diagnostic.in_file(file).at_line(line)),
        }
    }
}

/// `_G.score` is `score`.
fn without_g(path: &[String]) -> &[String] {
    if path.len() > 1 && path[0] == "_G" { &path[1..] } else { path }
}

impl Checker<'_> {
    /// Whether the cart assigns this path, or a table on the way to it.
    fn is_own(&self, path: &[String]) -> bool {
        (1..=path.len()).any(|length| self.assigned.contains(&path[..length]))
    }

    fn name(&self, mention: &Mention, all_globals_known: bool) -> Option<Finding> {
        let path =
            Some(without_g(&mention.path)).filter(|path| mention.usage != Usage::Method && !self.is_own(path))?;
        let mut table = self.heap.globals();
        let mut depth = 0;
        while let value = self.heap.get_field(table, path.get(depth)?)
            && !value.is_nil()
        {
            (table, depth) = (value.as_table()?, depth + 1);
        }
        let keys = self.heap.entries(table).filter_map(|(key, _)| str::from_utf8(self.heap.bytes(key.as_str()?)).ok());
        let required = mention.usage == Usage::Required || depth + 1 < path.len();
        if depth > 0 {
            let cause = format!("there is no {}", path[..=depth].join("."));
            let diagnostic = Diagnostic::new(cause).suggesting(&path[depth], keys);
            return Some(if required { Finding::Error(diagnostic) } else { Finding::Warning(diagnostic) });
        }
        // Libraries test for globals of other hosts, as in `unpack or table.unpack`, so a plain read may be meant.
        (all_globals_known && required).then(|| {
            let diagnostic =
                Diagnostic::new(format!("nothing defines the global \"{}\"", path[0])).suggesting(&path[0], keys);
            let own = self.assigned.iter().map(|path| path[0].as_str()).collect::<BTreeSet<_>>();
            match diagnostic.help {
                Some(_) => Finding::Error(diagnostic),
                None => Finding::Warning(diagnostic.suggesting(&path[0], own)),
            }
        })
    }

    fn literal(&self, mention: &Mention) -> Option<Finding> {
        let (literal, callee) = (mention.literal.as_deref()?, mention.path.join("."));
        if mention.usage == Usage::Method {
            // The receiver may not be an actor at all, so only a near miss is worth a word.
            let diagnostic = ACTION_METHODS.contains(&callee.as_str()).then(|| self.missing_action(literal))??;
            return diagnostic.help.is_some().then_some(Finding::Warning(diagnostic));
        }
        let missing = match callee.as_str() {
            _ if self.is_own(&mention.path) => None,
            "pcam.action" => self.missing_action(literal),
            "require" if self.is_preloaded(literal) => None,
            "require" => prometeu_machine::find_module(self.cart, literal).err(),
            _ if self.loaders.contains(&callee) => self.cart.file(literal).err(),
            _ => None,
        };
        missing.map(Finding::Error)
    }

    fn is_preloaded(&self, module: &str) -> bool {
        self.heap.get_field(self.heap.globals(), module).as_table().is_some()
            || ["preload", "loaded"].iter().any(|table| self.is_own(&["package", table, module].map(String::from)))
    }

    fn missing_action(&self, name: &str) -> Option<Diagnostic> {
        let library = self.library.filter(|library| library.find(name).is_none())?;
        let known = library.iter().map(|(_, action)| action.name.as_str());
        Some(Diagnostic::new(format!("there is no action \"{name}\"")).suggesting(name, known))
    }
}
