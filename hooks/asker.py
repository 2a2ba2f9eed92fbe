"""Makes one call to a hook of either kind."""

from collections.abc import Callable

from ..models.fields import Labels
from ..models.hooks import Answer, Hook, HookCall
from . import signed_post
from .kubernetes import drain


class Asker:
    """Make it on an event loop, and close it there."""

    def __init__(self) -> None:
        self._session = signed_post.new_session()

    async def close(self) -> None:
        await self._session.close()

    async def ask(
        self,
        hook: Hook,
        call_id: str,
        call: HookCall,
        labels: Labels,
        guard: Callable[[], None],
        others_stay: bool,
    ) -> Answer:
        session = self._session
        if settings := hook.kubernetes:
            return await drain.ask(
                session, settings, call, labels, guard, hook=hook.name, others_stay=others_stay
            )
        assert hook.url
        body, secret = call.model_dump_json().encode(), hook.secrets()["secret"]
        reply = await signed_post.post(session, hook.url, f"msg_{call_id}", body, secret)
        return Answer(reply.status in (200, 204), reply.note)
