//! Keeps other sites out. Any page that the user has open can send requests to 127.0.0.1.

use super::http::Request;
use crate::explore::exchange::{Response, Status};

/// Refuses a request that does not come from the explorer's own page.
pub(super) fn check(request: &Request) -> Result<(), Response> {
    // A site that points its own name at 127.0.0.1 still sends that name.
    let Some(host) = request.header("host").filter(|host| is_local(host)) else {
        return Err(forbidden("the request names another host"));
    };
    let has_foreign_origin =
        request.header("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    // An image on another site sends no origin. A link from there may open the page itself.
    let is_cross_site =
        matches!(request.header("sec-fetch-site"), Some("cross-site" | "same-site"));
    if has_foreign_origin || (is_cross_site && request.question.path != "/") {
        return Err(forbidden("the request comes from another site"));
    }
    Ok(())
}

/// Any port will do, since a tunnel such as `ssh -L` may change it.
fn is_local(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    matches!(name, "127.0.0.1" | "localhost") && port.parse::<u16>().is_ok()
}

fn forbidden(cause: &str) -> Response {
    let message = format!("{cause}; open the address that `triomino explore` printed");
    Response::refusal(Status::Forbidden, message)
}
