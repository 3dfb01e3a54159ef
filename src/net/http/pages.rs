//! Answers to plain requests: the page at each of its addresses, and its files.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State};
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};

use super::site::{self, Token};
use super::{Peer, Shared};
use crate::frontend::web::{Route, document};
use crate::hall::Visitor;
use crate::text::text;

/// It only reads, so a link's preview takes no seat and makes no account.
pub(super) async fn page(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Arc<Peer>>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let Shared { hall, site, files, .. } = &*shared;
    let visitor = Visitor { hall, address: site.client_address(peer.address, &headers) };
    let route = Route::of(uri.path());
    // Another site's images must not use up a visitor's guesses at codes.
    let is_embedded = headers.get("sec-fetch-dest").is_some_and(|place| place != "document");
    let title = match &route {
        Some(_) if is_embedded => None,
        Some(Route::Code(code)) => visitor.code_title(code).await.ok(),
        Some(Route::Match(id)) => visitor.match_title(*id).await.ok(),
        Some(Route::Titled(title)) => Some(title.clone()),
        Some(Route::Other) => None,
        None => Some(text!(page_not_found)),
    };
    let status = if route.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    let cookie = site.cookie(&Token::of(&headers).unwrap_or_else(Token::random));
    let ssh = peer.connect_command.as_deref().unwrap_or_default();
    let html = document(files, title.as_ref(), site::language(&headers), ssh);
    (status, cookie, [(CACHE_CONTROL, "no-store")], Html(html)).into_response()
}

pub(super) async fn file(
    State(shared): State<Arc<Shared>>,
    Path((version, name)): Path<(String, String)>,
    headers: HeaderMap,
) -> Response {
    let Some(file) = shared.files.get(&name) else { return StatusCode::NOT_FOUND.into_response() };
    // During an upgrade, another node's page may ask.
    let is_current = version == shared.files.version();
    let caching = if is_current { "public, max-age=31536000, immutable" } else { "no-store" };
    let about =
        [(CONTENT_TYPE, file.media_type), (CACHE_CONTROL, caching), (VARY, "accept-encoding")];
    let accepted = headers.get(ACCEPT_ENCODING).and_then(|list| list.to_str().ok());
    match accepted.is_some_and(|list| list.split(',').any(|name| name.trim() == "gzip")) {
        true => (about, [(CONTENT_ENCODING, "gzip")], file.gzipped.clone()).into_response(),
        false => (about, file.plain.clone()).into_response(),
    }
}
