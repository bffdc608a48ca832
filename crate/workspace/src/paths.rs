//! Paths in the workspace: relative to its root, with `/`. The root is `""`.

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The folders around a path, from its own to the root.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| (!folder.is_empty()).then(|| folder_of(folder)))
}

pub fn inside(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// None if the result leaves the root.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut segments = Vec::new();
    for segment in folder.split('/').chain(relative.split(['/', '\\'])) {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()?),
            name => segments.push(name),
        }
    }
    Some(segments.join("/"))
}

/// The way from a folder to a path, as a specifier: it begins with `./` or `../`.
pub fn relative(folder: &str, path: &str) -> String {
    let from: Vec<&str> = folder.split('/').filter(|segment| !segment.is_empty()).collect();
    let shared = from.iter().zip(folder_of(path).split('/')).take_while(|(a, b)| *a == b).count();
    let up = if shared == from.len() { "./".to_owned() } else { "../".repeat(from.len() - shared) };
    up + &path.split('/').skip(shared).collect::<Vec<_>>().join("/")
}

pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".."))
}

pub(crate) const SCRIPT_EXTENSIONS: &[&str] =
    &[".d.ts", ".d.mts", ".d.cts", ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];

/// The path without its TypeScript or JavaScript extension, and that extension in lower case, or `""`.
pub fn split_extension(path: &str) -> (&str, &'static str) {
    let split = |&extension: &&'static str| {
        let (stem, end) = path.split_at_checked(path.len().checked_sub(extension.len())?)?;
        end.eq_ignore_ascii_case(extension).then_some((stem, extension))
    };
    SCRIPT_EXTENSIONS.iter().find_map(split).unwrap_or((path, ""))
}

/// Whether it is TypeScript or JavaScript, or a component with such scripts.
pub fn is_script(path: &str) -> bool {
    !split_extension(path).1.is_empty() || syntax::component::is_component(path)
}

pub fn is_declaration_file(path: &str) -> bool {
    split_extension(path).1.starts_with(".d.")
}
