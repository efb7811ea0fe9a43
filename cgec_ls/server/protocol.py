"""pygls, less its document store, whose line index disagrees with editors', and held to LSP 3.17 where it strays."""

import inspect
import os
from collections.abc import Generator
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, NoReturn

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol, lsp_method

from ..errors import CheckError, describe

if TYPE_CHECKING:
    from .server import Server

Message = dict[str, Any]


class RequestFailed(JsonRpcException):
    CODE = types.LSPErrorCodes.RequestFailed.value


class Protocol(LanguageServerProtocol):
    _server: "Server"
    is_initialized = False

    def _register_builtin_features(self) -> None:
        """Less those of notebooks and of cancellable progress, neither of which this server offers."""
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in [m for m in self.fm.builtin_features if m.startswith(("notebookDocument/", "window/"))]:
            del self.fm.builtin_features[method]

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        try:
            result = yield from super().lsp_initialize(params)
        except (TypeError, ValueError):  # pygls trips over an encoding that is no string, or a root that is no URI
            raise JsonRpcInvalidParams from None
        self.is_initialized = True
        return result

    @lsp_method(types.EXIT)
    def lsp_exit(self, *_params: object) -> NoReturn:
        os._exit(0 if self._shutdown else 1)  # a model may be mid-sentence on another thread

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self._server.open(params.text_document)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        self._server.change(params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._server.close(params.text_document.uri)

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: types.ExecuteCommandParams) -> Any:  # type: ignore[override]
        """pygls would run the command in a task of its own, which cancelling the request does not reach."""
        params.arguments = params.arguments or []  # or their number goes unchecked
        command, arguments, _ = next(super().lsp_workspace__execute_command(params))
        result = command(*arguments)
        return await result if inspect.isawaitable(result) else result

    def structure_message(self, data: Message) -> Any:
        """pygls calls this for every object in a message, even one among the settings."""
        return data

    def handle_message(self, message: Any) -> None:
        message = message if isinstance(message, dict) else {}
        number = message["id"] if type(message.get("id")) in (int, str) else None
        if "method" not in message and ("result" in message or "error" in message):
            return self._take_answer(number, message)
        is_well_formed = message.get("jsonrpc") == self.VERSION and isinstance(message.get("method"), str)
        if not is_well_formed or ("id" in message and number is None):
            return self.refuse(number, JsonRpcInvalidRequest())
        try:
            self._admit(message["method"], is_request=number is not None)
            structured = self._structured(message)
        except JsonRpcException as error:
            if number is not None:
                self.refuse(number, error)
            elif isinstance(error, JsonRpcInvalidParams):
                self._lose(message, error)
        else:
            super().handle_message(structured)

    def _admit(self, method: str, *, is_request: bool) -> None:
        if method == types.EXIT and not is_request:
            self.lsp_exit()
        if self._shutdown:
            raise JsonRpcInvalidRequest("The server has been shut down.")
        if method == types.INITIALIZE and self.is_initialized:
            raise JsonRpcInvalidRequest("The server has been initialized already.")
        if method != types.INITIALIZE and not self.is_initialized:
            raise JsonRpcServerNotInitialized
        is_served = method in self.fm.features or method in self.fm.builtin_features or method == types.CANCEL_REQUEST
        if not is_served or is_request != (self.get_result_type(method) is not None):
            raise JsonRpcMethodNotFound.of(method)

    def _structured(self, message: Message) -> Any:
        params = None if message["method"] == types.SHUTDOWN else message.get("params") or {}
        known = {key: message[key] for key in ("jsonrpc", "id", "method") if key in message}
        try:
            return super().structure_message(known | {"params": params})
        except JsonRpcException:
            raise JsonRpcInvalidParams from None

    def _lose(self, notification: Message, error: JsonRpcException) -> None:
        self._server.report_server_error(error, JsonRpcException)
        match notification:
            case {"method": types.TEXT_DOCUMENT_DID_CHANGE, "params": {"textDocument": {"uri": str(uri)}}}:
                self._server.lose_track(uri)

    def _take_answer(self, number: int | str | None, answer: Message) -> None:
        """As plain JSON: pygls drops an answer of the wrong shape, and leaves its asker waiting."""
        if number in self._result_types:
            refusal = RequestFailed("The editor refused.").to_response_error() if answer.get("error") else None
            self._handle_response(number, answer.get("result"), refusal)

    def refuse(self, number: int | str | None, error: JsonRpcException) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": number, "error": error.to_response_error()})

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        """pygls calls every failure internal, and sends its message, which may quote the user's text."""
        error = None if future.cancelled() else future.exception()
        if error and not isinstance(error, JsonRpcException):
            failure = RequestFailed if isinstance(error, CheckError | OSError) else JsonRpcInternalError
            future = Future()
            future.set_exception(failure(describe(error)))
        super()._send_handler_result(future, msg_id=msg_id)
