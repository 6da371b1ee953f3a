//! The workbench's HTTP server. Requests can write code that is later built, so it answers only its own page.

use std::net::TcpListener;
use std::sync::{Arc, mpsc};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::{assets, relay::Relay};
use crate::Result;

const POLICY: &str = "default-src 'none'; script-src 'self'; worker-src blob:; connect-src 'self'; \
    style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

pub struct Site {
    pub port: u16,
    pub token: String,
    pub jobs: mpsc::Sender<Job>,
    pub relay: Relay,
}

pub struct Job {
    pub name: String,
    pub request: Value,
    pub reply: oneshot::Sender<Result<Value>>,
}

pub fn serve(listener: TcpListener, site: Site) -> Result<()> {
    let site = Arc::new(site);
    let router = Router::new()
        .route("/api/{name}", post(call))
        .fallback(get(file))
        .layer(middleware::from_fn_with_state(Arc::clone(&site), guard))
        .with_state(site);
    let served = tokio::runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| {
        listener.set_nonblocking(true)?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
    });
    served.map_err(|error| format!("cannot serve the page: {error}"))
}

/// Checks the `Host` and `Origin` headers. Another site can make a browser send a request here, but cannot forge those.
fn is_from_page(headers: &HeaderMap, port: u16) -> bool {
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let is_own = ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{port}"));
    is_own && text(header::ORIGIN).is_none_or(|origin| origin == format!("http://{host}"))
}

async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    if !is_from_page(request.headers(), site.port) {
        return refusal(StatusCode::FORBIDDEN, "the workbench answers only its own page");
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn file(uri: Uri) -> Response {
    match assets::file(uri.path()) {
        Some((kind, text)) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
        None => refusal(StatusCode::NOT_FOUND, "there is no such file"),
    }
}

async fn call(
    State(site): State<Arc<Site>>,
    Path(name): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    if headers.get("x-walkon-token").is_none_or(|token| *token != *site.token) {
        return refusal(StatusCode::UNAUTHORIZED, "open the address that `cargo walkon open` has printed");
    }
    let answer = match serde_json::from_slice(&body) {
        Err(error) => Err(format!("the request is not JSON: {error}")),
        Ok(request) if name == "live" => site.relay.answer(request),
        Ok(request) => {
            let (reply, answer) = oneshot::channel();
            site.jobs.send(Job { name, request, reply }).ok();
            answer.await.unwrap_or_else(|_| Err("the workbench has stopped".to_owned()))
        }
    };
    respond(
        StatusCode::OK,
        &answer.map_or_else(|error| json!({ "error": error }), |answer| json!({ "answer": answer })),
    )
}

fn refusal(status: StatusCode, message: &str) -> Response {
    respond(status, &json!({ "error": message }))
}

fn respond(status: StatusCode, body: &Value) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}
