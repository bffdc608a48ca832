//! What an import names, in any language.

use rustc_hash::FxHashMap;
use syntax::Language;
use syntax::spec::Modules;

use crate::module_tree::Trees;
use crate::package_folders::PackageRoots;
use crate::search_paths::FilesByName;
use crate::{Resolution, Resolver, Sources, python};

/// Keeps what it has read of manifests, so use one for many questions.
pub struct ImportResolver<'p> {
    scripts: Resolver<'p>,
    python: python::Modules,
    /// By language.
    roots: FxHashMap<&'static str, PackageRoots>,
    trees: FxHashMap<&'static str, Trees>,
    by_name: Option<FilesByName>,
}

impl<'p> ImportResolver<'p> {
    pub fn new(sources: Sources<'p>) -> Self {
        Self {
            scripts: Resolver::new(sources),
            python: python::Modules::default(),
            roots: FxHashMap::default(),
            trees: FxHashMap::default(),
            by_name: None,
        }
    }

    /// Whether the import surely names no file of the workspace: a dependency, or a module of the runtime.
    pub fn is_external(&self, language: &Language, importer: &str, source: &str) -> bool {
        match &language.spec.search.modules {
            Modules::Typescript => self.scripts.classify(importer, source) == Resolution::External,
            Modules::Python => python::is_external(&self.scripts.sources, source),
            _ => false,
        }
    }

    /// A file, or the folder of a package. `name` is what the import takes from `source`, or is empty.
    pub fn resolve(&mut self, language: &Language, importer: &str, source: &str, name: &str) -> Option<String> {
        let sources = &self.scripts.sources;
        match &language.spec.search.modules {
            // Only the index knows what each package holds.
            Modules::None | Modules::Packages => None,
            Modules::Tree(spec) => self
                .trees
                .entry(language.id)
                .or_insert_with(|| Trees::new(sources, spec))
                .resolve(sources, spec, importer, source),
            Modules::Typescript => self.scripts.resolve(importer, source),
            Modules::Python => self.python.resolve(sources, importer, source, name),
            Modules::Paths { extension } => {
                self.by_name.get_or_insert_with(|| FilesByName::new(sources)).resolve(importer, source, extension)
            }
            Modules::Folders { manifest, keyword } => {
                let read = || PackageRoots::new(sources, manifest, keyword);
                self.roots.entry(language.id).or_insert_with(read).resolve(sources, importer, source)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolved(files: &[(&str, &str)], importer: &str, source: &str, name: &str) -> String {
        let sources = Sources::default().under(files.iter().map(|&(path, text)| (path.into(), Some(text.into()))));
        let language = syntax::language::require(importer).unwrap();
        ImportResolver::new(sources).resolve(language, importer, source, name).unwrap_or_default()
    }

    #[test]
    fn a_go_import_names_a_folder() {
        let files = [
            ("api/go.mod", "// The shop.\r\nmodule \"example.com/shop\" // here\r\n\r\ngo 1.22\r\n"),
            ("tools/go.mod", "module example.com/shop/kit\n"),
        ];
        let resolved = |source| resolved(&files, "cmd/run.go", source, "");
        assert_eq!(resolved("example.com/shop/cart"), "api/cart");
        assert_eq!(resolved("example.com/shop"), "api");
        assert_eq!(resolved("example.com/shop/kit/gen"), "tools/gen");
        assert_eq!([resolved("cart"), resolved("example.com/shopcart"), resolved("example.com/other/cart")], [""; 3]);
    }

    #[test]
    fn with_no_manifest_the_end_of_an_import_names_the_folder() {
        let files = [("internal/cart/cart.go", ""), ("cart/cart.go", ""), ("fmt/fmt.go", "")];
        assert_eq!(resolved(&files, "main.go", "example.com/shop/internal/cart", ""), "internal/cart");
        assert_eq!(resolved(&files, "main.go", "fmt", ""), "");
    }

    #[test]
    fn a_path_names_the_nearest_file_that_ends_so() {
        let files = [("src/ring.h", ""), ("include/geo/ring.h", ""), ("lib/shop/cart.rb", ""), ("bin/lib/log.sh", "")];
        assert_eq!(resolved(&files, "src/main.c", "ring.h", ""), "src/ring.h");
        assert_eq!(resolved(&files, "src/main.c", "<geo/ring.h>", ""), "include/geo/ring.h");
        assert_eq!(resolved(&files, "src/main.c", "<ing.h>", ""), "");
        assert_eq!(resolved(&files, "test/cart_test.rb", "shop/cart", ""), "lib/shop/cart.rb");
        assert_eq!(resolved(&files, "bin/run.sh", "$(dirname \"$0\")/lib/log.sh", ""), "bin/lib/log.sh");
    }

    #[test]
    fn a_rust_path_names_the_last_module_that_is_a_file() {
        let files = [
            ("shop/Cargo.toml", "[package]\nname = \"my-shop\"\n"),
            ("shop/src/lib.rs", ""),
            ("shop/src/cart.rs", ""),
            ("shop/src/cart/line.rs", ""),
            ("shop/src/tax/mod.rs", ""),
            ("shop/tests/common/mod.rs", ""),
        ];
        let resolved = |importer, source| resolved(&files, importer, source, "");
        assert_eq!(resolved("shop/src/cart.rs", "crate.tax.Rate"), "shop/src/tax/mod.rs");
        assert_eq!(resolved("shop/src/cart.rs", "line.Line"), "shop/src/cart/line.rs");
        assert_eq!(resolved("shop/src/cart/line.rs", "super.Cart"), "shop/src/cart.rs");
        assert_eq!(resolved("shop/src/tax/mod.rs", "super.*"), "shop/src/lib.rs");
        assert_eq!(resolved("shop/tests/buy.rs", "common.setup"), "shop/tests/common/mod.rs");
        assert_eq!(resolved("app/src/main.rs", "my_shop.cart.Cart"), "shop/src/cart.rs");
        assert_eq!(resolved("shop/src/cart.rs", "std.fmt"), "");
    }

    #[test]
    fn a_python_import_names_a_module_or_a_package() {
        let files = [("src/shop/__init__.py", ""), ("src/shop/cart.py", ""), ("src/shop/json.py", "")];
        assert_eq!(resolved(&files, "run.py", "shop", "cart"), "src/shop/cart.py");
        assert_eq!(resolved(&files, "run.py", "shop", "Cart"), "src/shop/__init__.py");
        assert_eq!(resolved(&files, "src/shop/cart.py", ".", "json"), "src/shop/json.py");
        assert_eq!(resolved(&files, "src/shop/cart.py", "json", ""), "");
    }
}
