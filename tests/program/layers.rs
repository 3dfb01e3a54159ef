//! No import runs up the layers of `lib.rs` or in a circle, front ends know only the api, and no
//! game or format knows another.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};

type Name = Vec<String>;

#[derive(Default)]
struct Module {
    /// In the order of their declaration.
    children: Vec<String>,
    /// Every path as it is written.
    paths: Vec<Name>,
    /// Those that are imported, which another module may name through this one.
    imports: Vec<Name>,
}

fn leaves(tree: &syn::UseTree) -> Vec<Name> {
    match tree {
        syn::UseTree::Path(path) => leaves(&path.tree)
            .into_iter()
            .map(|rest| [vec![path.ident.to_string()], rest].concat())
            .collect(),
        syn::UseTree::Name(syn::UseName { ident })
        | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        syn::UseTree::Glob(_) => vec![vec![]],
        syn::UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let is_for_tests = |attribute: &syn::Attribute| {
            attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test")
        };
        if !module.attrs.iter().any(is_for_tests) {
            self.children.extend(module.content.is_none().then(|| module.ident.to_string()));
        }
    }

    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        self.imports.extend(leaves(&import.tree));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments =
            call.parse_body_with(Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
        self.visit_path(&call.path);
    }
}

struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(source: impl Fn(&[String]) -> String) -> Self {
        let (mut modules, mut waiting) = (BTreeMap::new(), vec![Name::new()]);
        while let Some(name) = waiting.pop() {
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&source(&name)).unwrap());
            waiting.extend(
                module
                    .children
                    .iter()
                    .map(|child| [&name[..], std::slice::from_ref(child)].concat()),
            );
            modules.insert(name, module);
        }
        Self(modules)
    }

    /// The module in which a path ends, through any imports on the way.
    fn resolve(&self, from: &[String], path: &[String]) -> Name {
        let mut at = from.to_vec();
        for (index, segment) in path.iter().enumerate() {
            match segment.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                _ if self.0[&at].children.contains(segment) => at.push(segment.clone()),
                _ => {
                    let mut imports =
                        self.0[&at].imports.iter().filter(|import| index > 0 && import.len() > 1);
                    let import = imports
                        .find(|import| import.last() == Some(segment) && import[0] != *segment);
                    return import.map_or(at.clone(), |import| self.resolve(&at, import));
                }
            }
        }
        at
    }

    /// Which modules use which of those beside them, by themselves or through their parts.
    fn edges(&self) -> BTreeSet<(Name, Name)> {
        let mut edges = BTreeSet::new();
        for (name, module) in &self.0 {
            for target in
                module.paths.iter().chain(&module.imports).map(|path| self.resolve(name, path))
            {
                let fork = name.iter().zip(&target).position(|(own, other)| own != other);
                edges.extend(fork.map(|fork| (name[..=fork].to_vec(), target[..=fork].to_vec())));
            }
        }
        edges
    }

    fn faults(&self) -> Vec<String> {
        let (mut edges, layers) = (self.edges(), &self.0[&Name::new()].children);
        let height = |name: &Name| layers.iter().position(|layer| *layer == name[0]);
        let shown = |(from, to): &(Name, Name), how: &str| {
            format!("{} imports {} {how}", from.join("::"), to.join("::"))
        };
        let mut faults: Vec<String> = edges
            .iter()
            .filter(|(from, to)| height(from) < height(to))
            .map(|edge| shown(edge, "from above"))
            .collect();
        // What is left when no edge leads to a dead end, or comes from one, lies on a circle.
        loop {
            let before = edges.clone();
            edges.retain(|(from, to)| {
                before.iter().any(|next| next.0 == *to) && before.iter().any(|last| last.1 == *from)
            });
            if edges == before {
                faults.extend(edges.iter().map(|edge| shown(edge, "in a circle")));
                return faults;
            }
        }
    }
}

fn this_crate() -> Crate {
    Crate::read(|name| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name.join("/"));
        let files = [folder.join("lib.rs"), folder.join("mod.rs"), folder.with_extension("rs")];
        files.iter().find_map(|file| std::fs::read_to_string(file).ok()).unwrap()
    })
}

fn name(path: &str) -> Name {
    path.split("::").map(String::from).collect()
}

#[test]
fn imports_run_one_way() {
    let source = this_crate();
    assert!(source.edges().contains(&(name("hall"), name("store"))));
    assert_eq!(source.faults(), Vec::<String>::new());
}

#[test]
fn front_ends_know_the_hall_only_through_the_api() {
    let source = this_crate();
    let layers: BTreeSet<&str> =
        (source.0.iter().filter(|(own, _)| own.starts_with(&name("frontend"))))
            .flat_map(|(_, module)| module.paths.iter().chain(&module.imports))
            .filter(|path| path.len() > 1 && path[0] == "crate")
            .map(|path| path[1].as_str())
            .collect();
    assert_eq!(
        layers,
        ["api", "frontend", "game", "grid", "quantities", "terminal", "text"].into()
    );

    // A match holds what a viewer may not see, such as a rival's board.
    let exported = &source.0[&name("api")].imports;
    assert!(exported.contains(&name("crate::matches::MatchId")));
    assert!(!exported.contains(&name("crate::matches::Match")));
}

#[test]
fn no_game_or_format_imports_another() {
    let source = this_crate();
    let is_game = |module: &Name| {
        module.len() == 2
            && module[0] == "game"
            && source.0[module].children.iter().any(|child| child == "definition")
    };
    let is_format =
        |module: &Name| module.len() == 3 && module.starts_with(&name("matches::formats"));
    assert!(is_game(&name("game::sudoku")) && source.0.keys().any(is_format));
    for (from, to) in source.edges() {
        let are_alike = is_game(&from) && is_game(&to) || is_format(&from) && is_format(&to);
        assert!(!are_alike, "{from:?} imports {to:?}");
    }
}

#[test]
fn both_kinds_of_fault_are_found() {
    let source = Crate::read(|name| {
        match name.join("::").as_str() {
            "" => "mod low; mod high;",
            "low" => "fn f() { println!(\"{}\", crate::high::NAME); }",
            "high" => "mod a; mod b; use b::{Other, Thing};",
            "high::a" => "use super::Thing;",
            _ => "struct Thing(super::a::Part);",
        }
        .into()
    });
    let expected = [
        "low imports high from above",
        "high::a imports high::b in a circle",
        "high::b imports high::a in a circle",
    ];
    assert_eq!(source.faults(), expected);
}
