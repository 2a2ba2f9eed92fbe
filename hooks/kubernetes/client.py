"""The few requests to a Kubernetes API server that a drain needs."""

from collections.abc import AsyncIterator, Callable
from typing import Any, TypeVar
from urllib.parse import quote

import aiohttp
from pydantic import ValidationError

from ...models.fields import one_line, storable
from ...models.hooks import Kubernetes
from ...models.kubeconfig import read_kubeconfig
from .objects import Lease, Metadata, Node, Object, Page, Part, Pod, Status

FIELD_MANAGER = "rackspread"
PAGE_ITEMS = 250
REQUEST_SECONDS = 10

_NOTE_CHARACTERS = 300
_ONLY_METADATA = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"

_P = TypeVar("_P", bound=Part)


class ApiError(Exception):
    """A request failed. The message is for the operator, and holds no secret."""

    def __init__(self, message: str, status: Status | None = None):
        super().__init__(excerpt(message))
        self.status = status or Status()


def excerpt(text: str) -> str:
    """Return the start of a text from the cluster, as one line that can be stored."""
    return one_line(storable(text[:_NOTE_CHARACTERS]))


class Client:
    """Calls `guard` just before each write."""

    def __init__(
        self, session: aiohttp.ClientSession, settings: Kubernetes, guard: Callable[[], None]
    ):
        assert settings.kubeconfig is not None
        self._access = read_kubeconfig(settings.kubeconfig.get_secret_value())
        self._session = session
        self._guard = guard

    async def node(self, name: str) -> Node | None:
        return await self._find(Node, f"/api/v1/nodes/{quote(name)}")

    async def heartbeat(self, node: str) -> str | None:
        """Return when the Node's kubelet last renewed its Lease, by its own clock."""
        leases = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases"
        lease = await self._find(Lease, f"{leases}/{quote(node)}")
        return lease.spec.renew_time if lease else None

    async def all_nodes(self) -> list[Metadata]:
        pages = self._list(Page[Object], "/api/v1/nodes", {}, _ONLY_METADATA)
        return [node.metadata.model_copy(update={"managed_fields": []}) async for node in pages]

    async def pods_on(self, node: str) -> list[Pod]:
        query = {"fieldSelector": f"spec.nodeName={node}"}
        return [pod async for pod in self._list(Page[Pod], "/api/v1/pods", query)]

    async def patch_node(self, seen: Metadata, metadata: dict[str, Any], **spec: object) -> Node:
        """Change a Node, unless it has changed since it was `seen`. None removes a field."""
        patch = {"metadata": {**metadata, "resourceVersion": seen.resource_version}, "spec": spec}
        path, query = f"/api/v1/nodes/{quote(seen.name)}", {"fieldManager": FIELD_MANAGER}
        headers = {"Content-Type": "application/merge-patch+json"}
        self._guard()
        return _parse(Node, await self._send("PATCH", path, query, headers, patch))

    async def evict(self, pod: Pod) -> None:
        name, namespace = pod.metadata.name, pod.metadata.namespace
        eviction = {
            "apiVersion": "policy/v1",
            "kind": "Eviction",
            "metadata": {"name": name, "namespace": namespace},
            # A StatefulSet's next pod has the same name, on another Node.
            "deleteOptions": {"preconditions": {"uid": pod.metadata.uid}},
        }
        path = f"/api/v1/namespaces/{quote(namespace)}/pods/{quote(name)}/eviction"
        self._guard()
        await self._send("POST", path, {}, {}, eviction)

    async def _find(self, model: type[_P], path: str) -> _P | None:
        try:
            return _parse(model, await self._send("GET", path, {}, {}))
        except ApiError as error:
            if error.status.reason == "NotFound":
                return None
            raise

    async def _list(
        self,
        model: type[Page[_P]],
        path: str,
        query: dict[str, str],
        accept: str = "application/json",
    ) -> AsyncIterator[_P]:
        query = {**query, "limit": str(PAGE_ITEMS)}
        while True:
            page = _parse(model, await self._send("GET", path, query, {"Accept": accept}))
            for item in page.items or ():
                yield item
            if not page.metadata.next_page:
                return
            query["continue"] = page.metadata.next_page

    async def _send(
        self,
        method: str,
        path: str,
        query: dict[str, str],
        headers: dict[str, str],
        body: object = None,
    ) -> bytes:
        access = self._access
        login = {"Authorization": f"Bearer {access.token}"} if access.token else {}
        try:
            async with self._session.request(
                method,
                access.server + path,
                params=query,
                headers={"Accept": "application/json", **login, **headers},
                json=body,
                ssl=access.tls,
                server_hostname=access.tls_server_name,
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(total=REQUEST_SECONDS),
            ) as reply:
                content = await reply.read()
        except TimeoutError:
            raise ApiError(f"the API server did not answer in {REQUEST_SECONDS} s") from None
        except aiohttp.ClientConnectorCertificateError as error:
            why = getattr(error.certificate_error, "verify_message", "")
            raise ApiError(f"the API server's certificate is not trusted: {why}") from None
        except aiohttp.ClientConnectorError as error:
            why = error.os_error.strerror or type(error.os_error).__name__
            raise ApiError(f"the API server cannot be reached: {why}") from None
        except (aiohttp.ClientError, ValueError) as error:
            raise ApiError(f"a request to the API server failed: {type(error).__name__}") from None
        if not 200 <= reply.status < 300:
            raise self._refusal(reply.status, content)
        return content

    def _refusal(self, code: int, content: bytes) -> ApiError:
        if token := self._access.token:
            content = content.replace(token.encode(), b"...")  # A proxy may quote the request.
        try:
            status = Status.model_validate_json(content)
        except ValidationError:
            status = Status()
        said = f": {status.message}" if status.message else ""
        return ApiError(f"the API server answered {code}{said}", status)


def _parse(model: type[_P], content: bytes) -> _P:
    try:
        return model.model_validate_json(content)
    except ValidationError:
        raise ApiError("the server's answer is not that of a Kubernetes API server") from None
