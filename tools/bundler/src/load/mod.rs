//! Reads each crate into the tree, less what a judge's compiler is sure to leave out.

mod imports;
mod inside;

use crate::crates::{Crate, CrateId, SOLVER};
use crate::tree::{Extern, Id, Kind, Macro, Module, Node, Root, Tree, Visibility};
use crate::{attributes, source::Source};
use anyhow::{Result, bail};
use inside::{Inside, subjects};
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::visit::Visit;
use syn::{Attribute, Ident, ImplItem, Item, TraitItem, ext::IdentExt, spanned::Spanned};

pub fn load(crates: Vec<Crate>) -> Result<Tree> {
    let mut tree = Tree { crates, ..Tree::default() };
    for owner in 0..tree.crates.len() {
        let Crate { root: path, libraries, .. } = &tree.crates[owner];
        let externs = libraries.iter().map(|(name, &id)| (name.clone(), Extern::Library(id)));
        let (module, path) = (tree.nodes.len(), path.clone());
        tree.roots.push(Root { module, externs: externs.collect(), ..Root::default() });
        tree.nodes.push(Node { owner, module, source: tree.sources.len(), ..Node::default() });
        let folder = path.parent().unwrap_or(&path).into();
        let place = Place { parent: module, module, source: 0, folder, is_local: false };
        Loader { tree: &mut tree, owner }.file(&path, None, place)?;
    }
    Ok(tree)
}

struct Loader<'a> {
    tree: &'a mut Tree,
    owner: CrateId,
}

/// Where the items being read belong.
#[derive(Clone)]
struct Place {
    parent: Id,
    module: Id,
    source: usize,
    /// Where the files of its modules are.
    folder: PathBuf,
    is_local: bool,
}

impl Loader<'_> {
    /// Reads the file of `place.module`, and tells whether it is switched on.
    fn file(&mut self, path: &Path, semicolon: Option<Range<usize>>, place: Place) -> Result<bool> {
        let source = Source::read(path)?;
        let (file, end) = (source.parse()?, source.text().len());
        let place = Place { source: self.tree.sources.len(), ..place };
        self.tree.sources.push(source);
        let is_root = semicolon.is_none();
        self.tree.nodes[place.module].kind =
            Kind::Module(Module { source: place.source, end, semicolon });
        if self.is_off(&file.attrs) {
            self.source(&place).replace(0..end, "");
            return Ok(false);
        }
        self.inside(&place, |inside| file.attrs.iter().for_each(|a| inside.visit_attribute(a)));
        let macro_use = attributes::find(&file.attrs, "macro_use");
        if let Some(attribute) = macro_use.filter(|_| is_root && self.owner != SOLVER) {
            // On a module, it would carry this library's macros into the next.
            self.source(&place).remove(attribute.span().byte_range());
        }
        let root = &mut self.tree.roots[self.owner];
        root.leaks_macros |= macro_use.is_some();
        if is_root {
            root.start = file.attrs.last().map_or(0, |last| last.span().byte_range().end);
        }
        self.items(file.items, &place)?;
        Ok(true)
    }

    fn items(&mut self, items: Vec<Item>, place: &Place) -> Result<()> {
        // What stands above the first item may be a licence, so it stays.
        let mut previous = None;
        for item in items {
            previous = Some(self.item(item, previous, place)?);
        }
        Ok(())
    }

    /// Gives where the item ends.
    fn item(&mut self, mut item: Item, previous: Option<usize>, place: &Place) -> Result<usize> {
        // Finding a span walks every token, so the children are taken out first.
        let (mut inline, mut members) = (Vec::new(), Vec::new());
        match &mut item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                inline = std::mem::take(items)
            }
            Item::Impl(block) if block.trait_.is_none() => {
                members = std::mem::take(&mut block.items)
            }
            _ => {}
        }
        let range = item.span().byte_range();
        let (attributes, visibility, name) = header(&item);
        if self.is_off(attributes) {
            self.source(place).remove(range.clone());
            return Ok(range.end);
        }
        let id = self.add(place, range.clone(), name);
        let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        let conditions = conditions.map(|cfg| cfg.meta.span().byte_range());
        let text = self.tree.sources[place.source].text();
        let node = &mut self.tree.nodes[id];
        node.conditions = conditions.map(|range| format!("#[{}] ", &text[range])).collect();
        node.visibility = visibility.map_or(Visibility::Private, visibility_of);
        (node.kind, node.previous) = (kind_of(&item), previous);
        node.subjects = subjects(&item);
        self.read_inside(id, place, |inside| syn::visit::visit_item(inside, &item))?;

        let place = &Place { parent: id, ..place.clone() };
        let root = &mut self.tree.roots[self.owner];
        root.leaks_macros |= match item {
            Item::Mod(_) => attributes::find(attributes, "macro_use").is_some(),
            Item::Macro(_) => place.module == root.module && !place.is_local,
            _ => false,
        };
        match &item {
            Item::Mod(module) => self.module(module, inline, place)?,
            Item::Impl(block) if block.trait_.is_none() => self.members(block, members, place)?,
            Item::Use(declaration) => self.imports(declaration, place),
            Item::ExternCrate(declaration) => self.extern_crate(declaration, place),
            Item::Macro(definition) if definition.ident.is_some() => {
                self.macro_rules(definition, place)
            }
            _ => {}
        }
        Ok(range.end)
    }

    fn module(&mut self, module: &syn::ItemMod, inline: Vec<Item>, place: &Place) -> Result<()> {
        if let Some(path) = module.attrs.iter().find(|a| attributes::sets_path(&a.meta)) {
            let advice =
                "`#[path]` is not bundled: move the file to where `mod` looks, or into a library";
            bail!(self.source(place).refusal(path.span(), advice));
        }
        let (id, folder) = (place.parent, place.folder.join(module.ident.unraw().to_string()));
        self.tree.nodes[id].own = 0..0;
        let inner = Place { module: id, folder, is_local: false, ..place.clone() };
        if let Some((braces, _)) = &module.content {
            let end = braces.span.close().byte_range().start;
            self.tree.nodes[id].kind =
                Kind::Module(Module { source: place.source, end, semicolon: None });
            return self.items(inline, &inner);
        }
        let layouts = [inner.folder.with_extension("rs"), inner.folder.join("mod.rs")];
        let [flat, nested] = layouts.each_ref().map(|path| path.display());
        let advice = match layouts.iter().filter(|path| path.exists()).collect::<Vec<_>>()[..] {
            [path] => {
                if !self.file(path, Some(module.semi.span().byte_range()), inner)? {
                    let Node { range, parent, name, .. } = &mut self.tree.nodes[id];
                    self.tree.sources[place.source].remove(range.clone());
                    let parent = parent.expect("only a root has no parent");
                    *name = None;
                    self.tree.nodes[parent].children.pop();
                }
                return Ok(());
            }
            [] => format!("this module has no file: add {flat} or {nested}"),
            _ => format!("this module has two files: keep {flat} or {nested}"),
        };
        Err(self.source(place).refusal(module.ident.span(), &advice))
    }

    fn members(
        &mut self,
        block: &syn::ItemImpl,
        members: Vec<ImplItem>,
        place: &Place,
    ) -> Result<()> {
        let brace = block.brace_token.span.open().byte_range();
        self.tree.nodes[place.parent].own.end = brace.start;
        let mut previous = None;
        for member in members {
            let range = member.span().byte_range();
            let (attributes, name) = match &member {
                ImplItem::Fn(method) => (&method.attrs[..], Some(&method.sig.ident)),
                ImplItem::Const(constant) => (&constant.attrs[..], Some(&constant.ident)),
                ImplItem::Macro(call) => (&call.attrs[..], None),
                _ => (&[][..], None),
            };
            if self.is_off(attributes) {
                self.source(place).remove(range.clone());
            } else {
                let id = self.add(place, range.clone(), name);
                (self.tree.nodes[id].kind, self.tree.nodes[id].previous) = (Kind::Member, previous);
                self.read_inside(id, place, |inside| inside.visit_impl_item(&member))?;
            }
            previous = Some(range.end);
        }
        Ok(())
    }

    fn macro_rules(&mut self, definition: &syn::ItemMacro, place: &Place) {
        let node = &mut self.tree.nodes[place.parent];
        node.own = definition.mac.delimiter.span().join().byte_range();
        let Some(export) = attributes::find(&definition.attrs, "macro_export") else { return };
        let has_local_inner_macros = export.meta.require_path_only().is_err();
        node.kind = Kind::Macro(Macro { is_exported: true, has_local_inner_macros });
        node.visibility = Visibility::Public;
        if self.owner != SOLVER {
            self.source(place).remove(export.span().byte_range());
        }
    }

    fn add(&mut self, place: &Place, range: Range<usize>, name: Option<&Ident>) -> Id {
        let id = self.tree.nodes.len();
        self.tree.nodes[place.parent].children.push(id);
        self.tree.nodes.push(Node {
            name: name.map(|name| name.unraw().to_string()).filter(|name| name != "_"),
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
        (node.is_linked, node.refusal) = (found.is_linked, found.refusal);
        if matches!(node.kind, Kind::Value | Kind::Member) {
            node.subjects = found.subjects;
        }
        let place = Place { parent: id, is_local: true, ..place.clone() };
        found.items.into_iter().try_for_each(|item| self.item(item, None, &place).map(drop))
    }

    fn inside(&mut self, place: &Place, visit: impl FnOnce(&mut Inside)) -> inside::Found {
        let (source, owner) = (&mut self.tree.sources[place.source], &self.tree.crates[self.owner]);
        let mut inside = Inside::new(source, &owner.features, self.owner != SOLVER);
        visit(&mut inside);
        inside.found
    }

    fn is_off(&self, attributes: &[Attribute]) -> bool {
        let features = &self.tree.crates[self.owner].features;
        attributes.iter().any(|attribute| attributes::switches_off(attribute, features))
    }

    fn source(&mut self, place: &Place) -> &mut Source {
        &mut self.tree.sources[place.source]
    }
}

fn header(item: &Item) -> (&[Attribute], Option<&syn::Visibility>, Option<&Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.vis), Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.vis), Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, Some(&item.vis), Some(&item.sig.ident)),
        Item::Mod(item) => (&item.attrs, Some(&item.vis), Some(&item.ident)),
        Item::Static(item) => (&item.attrs, Some(&item.vis), Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.vis), Some(&item.ident)),
        Item::Trait(item) => (&item.attrs, Some(&item.vis), Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.vis), Some(&item.ident)),
        Item::Union(item) => (&item.attrs, Some(&item.vis), Some(&item.ident)),
        Item::ExternCrate(item) => (&item.attrs, Some(&item.vis), None),
        Item::Use(item) => (&item.attrs, Some(&item.vis), None),
        Item::Macro(item) => (&item.attrs, None, item.ident.as_ref()),
        Item::ForeignMod(item) => (&item.attrs, None, None),
        Item::Impl(item) => (&item.attrs, None, None),
        _ => (&[], None, None),
    }
}

fn kind_of(item: &Item) -> Kind {
    let name = |ident: &Ident| ident.unraw().to_string();
    let member = |member: &TraitItem| match member {
        TraitItem::Const(constant) => Some(name(&constant.ident)),
        TraitItem::Fn(method) => Some(name(&method.sig.ident)),
        TraitItem::Type(alias) => Some(name(&alias.ident)),
        _ => None,
    };
    match item {
        Item::Const(constant) if constant.ident == "_" => Kind::Opaque,
        Item::Const(_) | Item::Fn(_) | Item::Static(_) => Kind::Value,
        Item::Enum(item) => Kind::Type(item.variants.iter().map(|v| name(&v.ident)).collect()),
        Item::Struct(_) | Item::Union(_) => Kind::Type(Vec::new()),
        Item::Type(_) => Kind::Alias,
        Item::Trait(item) => Kind::Trait(item.items.iter().map(member).collect()),
        Item::Impl(block) if block.trait_.is_none() => Kind::InherentImpl,
        Item::Impl(_) => Kind::Impl,
        Item::Macro(item) if item.ident.is_some() => Kind::Macro(Macro::default()),
        _ => Kind::Opaque,
    }
}

fn visibility_of(visibility: &syn::Visibility) -> Visibility {
    match visibility {
        syn::Visibility::Public(_) => Visibility::Public,
        syn::Visibility::Restricted(to) if to.path.is_ident("self") => Visibility::Private,
        syn::Visibility::Restricted(to) if to.path.is_ident("super") => Visibility::Super,
        syn::Visibility::Restricted(_) => Visibility::Crate,
        syn::Visibility::Inherited => Visibility::Private,
    }
}
