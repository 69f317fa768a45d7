"""Decides who may ask, and how much they may send, before any of a request's body is read."""

from hmac import compare_digest
from ipaddress import ip_address

from pydantic import SecretStr
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.api.dependencies import API
from app.api.problems import problem_response
from app.contracts.answers import Problem
from app.contracts.errors import problem
from app.workspace.settings import Settings

MAX_BODY_MB = 16
LARGER_BODIES_MB = {
    f"{API}/conflicts/export": 128,  # a whole screen, sent back to be saved
    f"{API}/newcomer/suggestions": 32,  # someone's own papers
    f"{API}/proposals": 512,  # a round's PDFs
    f"{API}/call-text": 50,
    f"{API}/assign": 40,
}
SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _holds(keys: list[SecretStr], offered: str) -> bool:
    return any(compare_digest(key.get_secret_value().encode(), offered.encode()) for key in keys)


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        is_upload = scope["path"] == f"{API}/imports"
        limit_mb = (
            self.settings.max_upload_mb if is_upload else LARGER_BODIES_MB.get(scope["path"], MAX_BODY_MB)
        )
        advice = (
            "Send fewer files at a time, or use `collabcast load`." if is_upload else "Send less at a time."
        )
        too_large = problem(413, f"The request is larger than the limit of {limit_mb} MB. {advice}")
        received = 0

        async def bounded_receive() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit_mb << 20:
                raise HTTPException(413, too_large.detail)
            return message

        async def safe_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SAFETY_HEADERS)
            await send(message)

        refusal = self._refuse_stranger(scope, headers)
        if not refusal and int(headers.get("content-length", 0)) > limit_mb << 20:
            refusal = too_large
        if refusal:
            challenge = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else {}
            return await problem_response(refusal, challenge)(scope, receive, safe_send)
        return await self.app(scope, bounded_receive, safe_send)

    def _refuse_stranger(self, scope: Scope, headers: Headers) -> Problem | None:
        holds_data = scope["path"].startswith(("/api/", "/metrics"))
        if not self.settings.keys_required:
            scope.setdefault("state", {})["may_write"] = True
            return self._refuse_other_site(headers, holds_data)
        scheme, _, token = headers.get("authorization", "").partition(" ")
        key = token.strip() if scheme.lower() == "bearer" else headers.get("x-api-key", "")
        may_write = scope.setdefault("state", {})["may_write"] = _holds(self.settings.write_keys, key)
        if holds_data and not may_write and not _holds(self.settings.read_keys, key):
            return problem(401, "This service needs an API key. Send it as `Authorization: Bearer KEY`.")
        return None

    def _refuse_other_site(self, headers: Headers, holds_data: bool) -> Problem | None:
        """Without keys, only the browser's own word keeps other sites' pages away from the service."""
        host = headers.get("host", "")
        name = host if host.endswith("]") else host.rpartition(":")[0] or host
        if not is_loopback(name):
            return problem(403, "Without API keys the service answers only as localhost or 127.0.0.1.")
        if origin := headers.get("origin"):
            welcome = origin in (f"http://{host}", f"https://{host}", *self.settings.cors_origins)
        else:
            welcome = not holds_data or headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if not welcome:
            return problem(
                403, "Pages of other sites may not call this service. See COLLABCAST_CORS_ORIGINS."
            )
        return None
