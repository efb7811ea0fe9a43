"""When and where checks run: after a pause, the edited sentence first, and never on the protocol thread."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from ..errors import CheckError, ModelError, describe
from ..finding import Finding
from ..prose.document import Document
from ..prose.sentence import Key
from ..user.folders import is_word_list
from . import memory
from .open_file import OpenFile
from .status import Outcome, outcome_of

if TYPE_CHECKING:
    from ..analysis import Analysis

URGENT_SENTENCES = 8  # a longer edit, such as a paste, joins the backlog
TURN = 0.5  # seconds that one file's backlog holds the workers
PUBLISH_EVERY = 1.0  # seconds, during a long check
SETTLE = 0.7  # seconds without typing before a patched parse is confirmed by a whole one
LONGEST_SAVE = 2.0  # seconds that fixing on save waits for a check
Result = TypeVar("Result")


class Host(Protocol):
    async def prepare(self, document: OpenFile) -> "Analysis | None": ...
    def publish(self, document: OpenFile) -> None: ...
    def tell(self, problem: str) -> None: ...
    def show_status(self, document: OpenFile) -> None: ...


class _Check(NamedTuple):
    task: asyncio.Task[None]
    hurry: asyncio.Event  # once it is set, the check no longer waits for typing to stop


class Scheduler:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._checks: dict[str, _Check] = {}
        self.pool = ThreadPoolExecutor(72)  # more than the `threads` setting allows; they start on demand
        self._typing = 0
        self._calm, self._backlog = asyncio.Event(), asyncio.Lock()
        self._calm.set()

    @property
    def is_busy(self) -> bool:
        return bool(self._checks)

    def off_thread(self, work: Callable[[], Result]) -> asyncio.Future[Result]:
        return asyncio.get_running_loop().run_in_executor(self.pool, work)

    def cancel(self, document: OpenFile) -> None:
        document.confirmed = []
        if check := self._checks.pop(document.uri, None):
            check.task.cancel()

    def schedule(self, document: OpenFile, pause: float = 0.0) -> None:
        """A check that is still running is of an old version or old settings, and is dropped."""
        self.cancel(document)
        hurry = asyncio.Event()
        self._checks[document.uri] = _Check(asyncio.create_task(self._guarded(document, pause, hurry)), hurry)
        document.outcome = Outcome("checking")
        self._host.show_status(document)

    async def finish(self, document: OpenFile) -> None:
        """Hurries the document's check, and waits a little for it. Findings that come later are left out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_SAVE):
                while check := self._checks.get(document.uri):
                    check.hurry.set()
                    await asyncio.wait([check.task])

    async def _guarded(self, document: OpenFile, pause: float, hurry: asyncio.Event) -> None:
        try:
            document.outcome = await self._check(document, pause, hurry)
        except Exception as error:
            is_refusal = isinstance(error, CheckError) and not isinstance(error, ModelError)
            name = document.path.name if document.path else "The document"
            self._host.tell(f"{name} is not checked: {error}" if is_refusal else describe(error))
            document.outcome = Outcome("failed", reason=describe(error))
            document.findings = document.confirmed = []
            self._host.publish(document)
        del self._checks[document.uri]
        self._host.show_status(document)

    @contextmanager
    def _ahead_of_backlog(self) -> Iterator[None]:
        self._typing += 1
        self._calm.clear()
        try:
            yield
        finally:
            self._typing -= 1
            if not self._typing:
                self._calm.set()

    async def _check(self, document: OpenFile, pause: float, hurry: asyncio.Event) -> Outcome:
        if document.path and is_word_list(document.path):
            self._host.publish(document)
            return Outcome("empty")
        text = document.text
        with self._ahead_of_backlog():
            await sleep(pause, hurry)
            if not (analysis := await self._host.prepare(document)):
                document.findings = []
                self._host.publish(document)
                return Outcome("excluded")
            prose, edited = await self.off_thread(lambda: document.parse(text, exact=False))
            is_short = len(prose.sentences) <= URGENT_SENTENCES
            pending = deque(analysis.pending(prose.sentences if is_short else edited[-URGENT_SENTENCES:]))
            while pending:
                await self._work(analysis, pending, lambda: True)
            # Results that will soon be whole are published once.
            if not prose.is_exact or (edited and await self.off_thread(lambda: _has_backlog(analysis, prose))):
                await self._publish(document, analysis, prose)
        if not prose.is_exact:
            await sleep(SETTLE, hurry)
            prose, _ = await self.off_thread(lambda: document.parse(text, exact=True))
        shown = time.monotonic()
        async for _turn in self._turns(analysis, prose):
            if time.monotonic() - shown > PUBLISH_EVERY:
                await self._publish(document, analysis, prose)
                shown = time.monotonic()
        await self._publish(document, analysis, prose)
        await self.off_thread(lambda: analysis.keep_only(prose))
        return await self.off_thread(lambda: outcome_of(prose, analysis.settings.profile))

    async def check_unopened(self, document: OpenFile) -> list[Finding]:
        """As one more backlog, which gives way to typing and stops when it is cancelled."""
        if not (analysis := await self._host.prepare(document)):
            return []
        prose, _ = await self.off_thread(lambda: document.parse(document.text, exact=True))
        async for _turn in self._turns(analysis, prose):
            pass
        await self.off_thread(lambda: analysis.keep_only(prose))
        return await self.off_thread(lambda: analysis.findings(prose))

    async def _turns(self, analysis: "Analysis", prose: Document) -> AsyncIterator[None]:
        """Clears the document's backlog, and yields between turns."""
        pending = deque(await self.off_thread(lambda: analysis.pending(prose.sentences)))
        while pending:
            async with self._backlog:  # files take turns, so that many do not mean many threads
                await self._calm.wait()
                await self._work(analysis, pending, lambda: not self._typing)
            if pending:
                yield
            else:
                self.pool.submit(memory.give_back)

    async def _work(self, analysis: "Analysis", pending: deque[list[Key]], may_go_on: Callable[[], bool]) -> None:
        """Takes batches from `pending` through the models, for one turn."""
        loop, workers = asyncio.get_running_loop(), analysis.settings.workers
        deadline = time.monotonic() + TURN

        def run() -> None:
            with suppress(IndexError):
                while time.monotonic() < deadline and may_go_on():
                    batch = pending.popleft()
                    try:
                        analysis.run(batch)
                    except Exception as error:  # one sentence must not cost the rest
                        if len(batch) > 1:
                            pending.extendleft([key] for key in batch)
                        else:
                            analysis.give_up(batch[0])
                        loop.call_soon_threadsafe(self._host.tell, describe(error))

        try:
            await asyncio.gather(*(self.off_thread(run) for _ in range(min(workers, len(pending)))))
        finally:
            deadline = 0  # on cancellation, the workers stop after the batch in hand

    async def _publish(self, document: OpenFile, analysis: "Analysis", prose: Document) -> None:
        document.findings = await self.off_thread(lambda: analysis.findings(prose))
        document.confirmed = document.findings if prose.is_exact and document.is_in_step else []
        self._host.publish(document)


async def sleep(seconds: float, hurry: asyncio.Event) -> None:
    """It ends early once `hurry` is set."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await hurry.wait()


def _has_backlog(analysis: "Analysis", prose: Document) -> bool:
    return sum(map(len, analysis.pending(prose.sentences))) > URGENT_SENTENCES
