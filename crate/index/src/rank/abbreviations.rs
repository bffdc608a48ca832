//! The short forms that code has for words.

use std::sync::LazyLock;

use crate::terms::term;

/// Each group is a word and its usual abbreviations.
const ABBREVIATIONS: &str = "address addr, allocate alloc, application app, argument arg, array arr, \
    asynchronous async, attribute attr, authentication auth authn, authorization auth authz, boolean bool, buffer buf, \
    calculate calc, callback cb, certificate cert, channel chan, character char, column col, command cmd, \
    compare cmp comparison, configuration config conf cfg, connection conn, constant const, constructor ctor, \
    context ctx, database db, declaration decl, definition def, delete del, dependency dep deps, \
    destination dest dst, development dev, dictionary dict, directory dir, document doc documentation, \
    element elem, environment env, error err, evaluate eval, event evt, execute exec, expression expr, \
    extension ext, filesystem fs, format fmt, function func fn, generate gen, identifier id ident, image img, \
    implementation impl, index idx, information info, initialize init, integer int, internationalization i18n, \
    iterator iter, javascript js, language lang, length len, library lib, localization l10n, manager mgr, \
    maximum max, memory mem, message msg, minimum min, multiple multi, navigation nav, number num, object obj, \
    operation op ops, option opt, package pkg, parameter param, password passwd pwd, pointer ptr, position pos, \
    previous prev, property prop, reference ref, repository repo, request req, response res resp, receive recv, \
    regex regexp, sequence seq, server srv, source src, specification spec, statement stmt, statistics stats, \
    string str, synchronize sync synchronous, temporary temp tmp, template tmpl tpl, transaction tx txn, \
    typescript ts, utility util, value val, variable var, vector vec, websocket ws";

static GROUPS: LazyLock<Vec<Vec<u32>>> =
    LazyLock::new(|| ABBREVIATIONS.split(',').map(|group| group.split_whitespace().map(term).collect()).collect());

/// The shorter and the longer forms of a term.
pub fn other_forms(own: u32) -> Vec<u32> {
    let mut others: Vec<u32> = GROUPS.iter().filter(|group| group.contains(&own)).flatten().copied().collect();
    others.retain(|&other| other != own);
    others.sort_unstable();
    others.dedup();
    others
}
