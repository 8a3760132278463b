//! Reads each crate into the tree, less what a judge's compiler is sure to leave out.

mod calls;
mod headers;
mod imports;
mod inside;
mod modules;
mod syntax;

use crate::crates::{Crate, CrateId, SOLVER};
use crate::error::SyntaxError;
use crate::paths::PLAIN_MACROS;
use crate::source::Source;
use crate::tokens::{has_identifier, name_of};
use crate::tree::{Extern, Id, Kind, Macro, Module, Node, Root, Tree, Visibility};
use crate::{READER, aliases, attributes, cfg};
use anyhow::Result;
use inside::{Found, Inside};
use std::ops::Range;
use std::path::PathBuf;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item};
use syntax::{Children, Heading, Member};

pub fn load(crates: Vec<Crate>) -> Result<Tree> {
    let mut tree = Tree { crates, ..Tree::default() };
    // Until it is read, each crate is an empty module.
    for (owner, library) in tree.crates.iter().enumerate() {
        let libraries = library.libraries.iter();
        let externs = libraries.map(|(name, &id)| (name.clone(), Extern::Library(id))).collect();
        let module = tree.nodes.len();
        let kind = Kind::Module(Module { source: tree.sources.len(), end: 0, semicolon: None });
        let unsupported = library.unsupported.clone();
        tree.sources.push(Source::new(&library.root, String::new()));
        tree.roots.push(Root { module, externs, ..Root::default() });
        tree.nodes.push(Node { kind, owner, module, unsupported, ..Node::default() });
    }
    let mut pending = vec![SOLVER];
    while let Some(owner) = pending.pop() {
        if !tree.roots[owner].is_loaded && tree.unsupported(owner).is_none() {
            pending.extend(load_crate(&mut tree, owner)?);
        }
    }
    tree.aliases = aliases::find_all(&tree);
    calls::expand_all(&mut tree);
    tree.plain_macros = plain_macros(&tree);
    Ok(tree)
}

/// Less those whose name some other macro may have, even inside a function.
fn plain_macros(tree: &Tree) -> Vec<&'static str> {
    let mut plain = PLAIN_MACROS.to_vec();
    for source in &tree.sources {
        for definition in source.text().split("macro_rules").skip(1) {
            let heading = definition.split(['{', '(', '[']).next().unwrap_or(definition);
            plain.retain(|name| !has_word(heading, name));
        }
    }
    let is_imported = |name: &str| {
        let mut aliases = tree.aliases.get(name).into_iter().flatten();
        // The reader's `print!` and `println!` take the same arguments as std's, so they are plain.
        aliases.any(|&id| tree.import(id).is_some() && tree.crates[tree[id].owner].name != READER)
    };
    plain.retain(|name| !is_imported(name));
    plain
}

/// Gives the libraries that its code mentions. The others, often there for tests, are never read.
fn load_crate(tree: &mut Tree, owner: CrateId) -> Result<Vec<CrateId>> {
    let first_node = tree.nodes.len();
    let first_source = tree.sources.len();
    if let Err(error) = (Loader { tree, owner }).root_file() {
        if owner == SOLVER || error.is::<SyntaxError>() {
            return Err(error);
        }
        tree.nodes.truncate(first_node);
        tree.roots[owner].externs.clear();
        let root = &mut tree.nodes[tree.roots[owner].module];
        root.children.clear();
        root.unsupported = Some(error.into());
        return Ok(Vec::new());
    }
    tree.roots[owner].is_loaded = true;
    let sources = &tree.sources[first_source..];
    let texts: Vec<_> = sources.iter().map(|it| it.remains(0..it.text().len())).collect();
    // An `extern crate` has been rewritten by now, and so is not in those.
    let imports = (first_node..tree.nodes.len()).filter_map(|id| tree.import(id));
    let imported: Vec<_> = imports.filter_map(|import| import.path.segments.first()).collect();
    let mut mentioned = Vec::new();
    for (name, &library) in &tree.crates[owner].libraries {
        if imported.contains(&name) || texts.iter().any(|text| mentions(text, name)) {
            mentioned.push(library);
        }
    }
    Ok(mentioned)
}

/// Outside comments and strings.
fn mentions(text: &str, name: &str) -> bool {
    has_word(text, name) && has_identifier(text.parse().unwrap_or_default(), name)
}

fn has_word(text: &str, word: &str) -> bool {
    let is_in_word = |character: char| character == '_' || character.is_alphanumeric();
    text.match_indices(word).any(|(start, _)| {
        !text[..start].ends_with(is_in_word) && !text[start + word.len()..].starts_with(is_in_word)
    })
}

struct Loader<'a> {
    tree: &'a mut Tree,
    owner: CrateId,
}

/// Where the items being read belong.
#[derive(Clone, Default)]
struct Place {
    parent: Id,
    module: Id,
    source: usize,
    /// Where the files of its modules are.
    folder: PathBuf,
    /// They are in a block.
    is_local: bool,
    /// A macro makes them.
    is_expanded: bool,
}

impl Place {
    fn under(&self, parent: Id) -> Self {
        Self { parent, ..self.clone() }
    }
}

impl Loader<'_> {
    fn items(&mut self, items: Vec<Item>, place: &Place) -> Result<()> {
        // What stands above the first item may be a licence, so it stays.
        let mut previous = None;
        for item in items {
            previous = Some(self.item(item, previous, place)?);
        }
        Ok(())
    }

    /// `previous` is where the item before it ends. Gives where this one does.
    fn item(&mut self, mut item: Item, previous: Option<usize>, place: &Place) -> Result<usize> {
        // Finding a span walks every token, so the children are taken out first.
        let children = Children::take_from(&mut item);
        let range = item.span().byte_range();
        let end = range.end;
        let Heading { attributes, visibility, name } = syntax::heading(&item);
        if self.is_off(attributes) {
            self.source(place).remove(range);
            return Ok(end);
        }
        let id = self.add(place, range, name);
        let conditions = attributes::conditions(attributes, &self.tree.crates[self.owner]);
        let node = &mut self.tree.nodes[id];
        node.kind = syntax::kind_of(&item);
        node.visibility = visibility;
        node.conditions = conditions;
        node.previous = previous;
        if let Item::Impl(block) = &item {
            node.impls.push(headers::impl_header(block));
        }
        self.read_inside(id, place, |inside| visit::visit_item(inside, &item))?;

        let inner = &place.under(id);
        if let Some(brace) = children.brace {
            self.members(children.members, brace, inner)?;
        }
        match &item {
            Item::Mod(module) => self.module(module, children.items, inner)?,
            Item::Use(declaration) => self.imports(declaration, inner),
            Item::ExternCrate(declaration) => self.extern_crate(declaration, inner)?,
            Item::Macro(item) => self.macro_item(item, inner),
            _ => {}
        }
        Ok(end)
    }

    /// `brace` is where the block of the trait or the `impl` opens.
    fn members(&mut self, members: Vec<Member>, brace: usize, place: &Place) -> Result<()> {
        self.tree.nodes[place.parent].own.end = brace;
        let mut previous = brace + 1;
        for member in members {
            let range = member.range();
            let (attributes, name) = member.attributes_and_name();
            if self.is_off(attributes) {
                self.source(place).remove(range.clone());
            } else {
                let id = self.add(place, range.clone(), name);
                self.tree.nodes[id].kind = Kind::Member { is_provided: member.is_provided() };
                self.tree.nodes[id].previous = Some(previous);
                self.read_inside(id, place, |inside| match &member {
                    Member::OfImpl(member) => inside.visit_impl_item(member),
                    Member::OfTrait(member) => inside.visit_trait_item(member),
                })?;
            }
            previous = range.end;
        }
        Ok(())
    }

    /// A macro's definition, or a call.
    fn macro_item(&mut self, item: &syn::ItemMacro, place: &Place) {
        let root = &mut self.tree.roots[self.owner];
        root.leaks_macros |= place.module == root.module && !place.is_local;
        if item.ident.is_none() {
            return;
        }
        let export = self.find_all(&item.attrs, "macro_export").pop();
        let node = &mut self.tree.nodes[place.parent];
        node.own = item.mac.delimiter.span().join().byte_range();
        let Some(export) = export else { return };
        let has_local_inner_macros = export.meta.require_path_only().is_err();
        node.kind = Kind::Macro(Macro { is_exported: true, has_local_inner_macros });
        node.visibility = Visibility::Public;
        node.conditions.extend(export.conditions);
        if !self.tree.keeps_macro_export(self.owner) {
            self.source(place).remove(export.range);
        }
    }

    fn add(&mut self, place: &Place, range: Range<usize>, name: Option<&Ident>) -> Id {
        let id = self.tree.nodes.len();
        self.tree.nodes[place.parent].children.push(id);
        self.tree.nodes.push(Node {
            name: name.map(name_of).filter(|name| name != "_"),
            owner: self.owner,
            parent: Some(place.parent),
            module: place.module,
            is_local: place.is_local,
            source: place.source,
            own: range.clone(),
            range,
            ..Node::default()
        });
        id
    }

    fn read_inside(
        &mut self,
        id: Id,
        place: &Place,
        visit: impl FnOnce(&mut Inside),
    ) -> Result<()> {
        let found = self.inside(place, visit);
        let node = &mut self.tree.nodes[id];
        node.is_linked = found.is_linked;
        node.unsupported = found.unsupported;
        node.impls.extend(found.impls);
        let place = Place { is_local: true, ..place.under(id) };
        for item in found.items {
            self.item(item, None, &place)?;
        }
        Ok(())
    }

    fn inside(&mut self, place: &Place, visit: impl FnOnce(&mut Inside)) -> Found {
        let source = &mut self.tree.sources[place.source];
        let mut inside = Inside::new(source, &self.tree.crates[self.owner], self.owner != SOLVER);
        visit(&mut inside);
        inside.finish()
    }

    fn find_all(&self, attributes: &[Attribute], name: &str) -> Vec<attributes::Applied> {
        attributes::find_all(attributes, name, &self.tree.crates[self.owner])
    }

    fn is_off(&self, attributes: &[Attribute]) -> bool {
        let owner = &self.tree.crates[self.owner];
        attributes.iter().any(|attribute| cfg::switches_off(attribute, owner))
    }

    fn source(&mut self, place: &Place) -> &mut Source {
        &mut self.tree.sources[place.source]
    }
}
