//! The names that HTML and the frameworks have taken, and the ways to write one's own in markup.

const VOID_ELEMENTS: &str = "area base br col embed hr img input link meta param source track wbr";

/// Of HTML, SVG and MathML, and Vue's own. No binding of a script can stand for one.
const ELEMENTS: &str = "a abbr address animate animateMotion animateTransform article aside audio b bdi bdo \
    blockquote body button canvas caption circle cite clipPath code colgroup component data datalist dd defs del desc \
    details dfn dialog div dl dt ellipse em feBlend feColorMatrix feComposite feFlood feGaussianBlur feImage feMerge \
    feOffset fieldset figcaption figure filter footer foreignObject form g h1 h2 h3 h4 h5 h6 head header hgroup html i \
    iframe image ins kbd label legend li line linearGradient main map mark marker mask math menu metadata meter mfrac \
    mi mn mo mpath mrow ms msqrt msub msup mtable mtext nav noscript object ol optgroup option output p path pattern \
    picture polygon polyline pre progress q radialGradient rect rp rt ruby s samp script section select semantics set \
    slot small span stop strong style sub summary sup svg switch symbol table tbody td template text textPath \
    textarea tfoot th thead time title tr tspan u ul use var video view";

const VUE_MACROS: &str = "defineEmits defineExpose defineModel defineOptions defineProps defineSlots withDefaults";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

pub fn is_void(tag: &str) -> bool {
    is_among(VOID_ELEMENTS, tag)
}

pub fn is_element(tag: &str) -> bool {
    is_void(tag) || is_among(ELEMENTS, tag)
}

/// Whether a component's compiler gives the name its meaning, where nothing declares it: a macro, a rune or a store's value.
pub fn is_compiler_name(name: &str) -> bool {
    name.len() > 1 && name.starts_with('$') || is_among(VUE_MACROS, name)
}

/// `user-card` for `UserCard`.
pub fn hyphenated(name: &str) -> String {
    let mut result = String::new();
    for letter in name.chars() {
        result.extend((letter.is_ascii_uppercase() && !result.is_empty()).then_some('-'));
        result.push(letter.to_ascii_lowercase());
    }
    result
}

/// `UserCard` for `userCard`.
pub fn capitalized(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// `userCard` for `user-card`.
pub fn camelized(name: &str) -> String {
    let mut words = name.split('-');
    words.next().map(str::to_owned).into_iter().chain(words.map(capitalized)).collect()
}
