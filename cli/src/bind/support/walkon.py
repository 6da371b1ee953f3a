from __future__ import annotations

import ctypes
$DATACLASSESimport enum
import os
import typing
import weakref

if typing.TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer


class Status(enum.IntEnum):
    """What has gone wrong."""

    BAD_HANDLE = 1
    BAD_MEMBER = 2
    BAD_ARGUMENT = 3
    SHORT_ARRAY = 4
    UNKNOWN_EVENT = 5
    BAD_SAVE = 6
    BAD_TUNING = 7
    WRONG_BUILD = 8
    #: The Rust code has panicked, and the crowd can only be closed.
    PANICKED = 9
    SPAWN_FAILED = 10
    #: A member went over a limit of its chart. The others took their steps, and the events wait to be drained.
    STEP_FAILED = 11


class WalkonError(Exception):
    """What any call raises."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


class MemberId(int):
    """A member of a crowd. It never names another member, and survives a save."""

    @property
    def row(self) -> int:
        """Its place in the array of senses."""
        return self & 0xFFFFFFFF


class _View(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("size", ctypes.c_size_t))


class Library:
    """The compiled NPCs, loaded from their shared library."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._native = ctypes.CDLL(os.path.abspath(path))
        self._native.walkon_error.restype = ctypes.c_char_p

    def _call(self, function: str, *arguments: object) -> None:
        if status := self._native[f"walkon_{function}"](*arguments):
            raise WalkonError(Status(status), self._native.walkon_error().decode())


class _Event:
    """What the variants of an event enum share."""

    #: By kind, the function that reads one.
    _variants: typing.ClassVar[tuple[typing.Callable[[bytes], _Event], ...]]

    def _encode(self) -> bytes:
        raise NotImplementedError


def _pack(size: int, *fields: tuple[int, ReadableBuffer]) -> bytes:
    data = bytearray(size)
    for offset, field in fields:
        data[offset : offset + len(bytes(field))] = bytes(field)
    return bytes(data)


def _checked(kind: type[ctypes._SimpleCData[int]], value: int) -> ctypes._SimpleCData[int]:
    """ctypes would wrap a number that does not fit."""
    if kind(value).value != value:
        raise OverflowError(f"{value} does not fit a {kind.__name__}")
    return kind(value)


def _u64(value: int) -> object:
    return _checked(ctypes.c_uint64, value)


_E = typing.TypeVar("_E", bound=_Event)
_S = typing.TypeVar("_S", bound=enum.IntEnum)
_C = typing.TypeVar("_C", bound="Crowd[typing.Any, typing.Any]")


class Crowd(typing.Generic[_E, _S]):
    """Owns a crowd. Use it from one thread at a time.

    Senses are any writable buffer of the right struct, such as `(Senses * rows)()`.
    """

    _kind: int
    _senses_size: int
    _event_size: int
    _event: type[_E]
    _state: type[_S]

    def __init__(self, library: Library) -> None:
        self._library, self._handle = library, ctypes.c_uint64()
        library._call("create", _u64(self._kind), ctypes.byref(self._handle))
        self._free = weakref.finalize(self, library._call, "destroy", _u64(self._kind), self._handle)

    def close(self) -> None:
        """Frees the crowd. No exit action runs."""
        self._free()

    def __enter__(self: _C) -> _C:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def spawn(self, seed: int, index: int) -> MemberId:
        """Adds the individual that this seed and index give. It takes the lowest free row."""
        member = ctypes.c_uint64()
        self._call("spawn", _u64(seed), _u64(index), ctypes.byref(member))
        return MemberId(member.value)

    def remove(self, member: MemberId, senses: WriteableBuffer) -> None:
        """Runs a member's exit actions, and removes it."""
        self._call("remove", _u64(member), *self._lend(senses))

    @property
    def rows(self) -> int:
        """How many senses an array must have."""
        rows = ctypes.c_size_t()
        self._call("rows", ctypes.byref(rows))
        return rows.value

    def members(self) -> list[MemberId]:
        """The members, in the order of their rows."""
        return [MemberId(bits) for bits in memoryview(self._ask("members")).cast("Q")]

    def dispatch(self, member: MemberId, event: _E, senses: WriteableBuffer) -> None:
        """Gives one member an event."""
        self._call("dispatch", _u64(member), self._encode(event), *self._lend(senses))

    def broadcast(self, event: _E, senses: WriteableBuffer) -> None:
        """Gives every member an event."""
        self._call("broadcast", self._encode(event), *self._lend(senses))

    def tick(self, seconds: float, senses: WriteableBuffer) -> list[tuple[MemberId, _E]]:
        """Lets time pass for all, and drains."""
        return self._events(self._ask("tick", ctypes.c_double(seconds), *self._lend(senses)))

    def drain(self) -> list[tuple[MemberId, _E]]:
        """Takes what has been emitted since the last drain, each event after its sender."""
        return self._events(self._ask("drain"))

    def states(self, member: MemberId) -> list[_S]:
        """A member's active states."""
        return [self._state(number) for number in memoryview(self._ask("states", _u64(member))).cast("I")]

    def is_in(self, member: MemberId, state: _S) -> bool:
        """Whether a member is in a state."""
        return state in self.states(member)

    def set_pace(self, member: MemberId, period: float, numerator: int = 1, denominator: int = 1) -> None:
        """A member polls once in `period` seconds, or on every tick for 0. Its time runs at numerator / denominator."""
        scale = (_checked(ctypes.c_uint32, part) for part in (numerator, denominator))
        self._call("set_pace", _u64(member), ctypes.c_double(period), *scale)

    def tune(self, file: str | bytes) -> None:
        """Applies the contents of a tuning file to the members, and to later spawns."""
        data = file.encode() if isinstance(file, str) else bytes(file)
        self._call("tune", data, ctypes.c_size_t(len(data)))

    def save(self) -> bytes:
        """Saves the whole crowd."""
        return self._ask("save")

    def load(self, save: ReadableBuffer, *, may_repair: bool = False) -> None:
        """Replaces the members with those of a save. With `may_repair`, any that no longer fit their charts are repaired."""
        data = bytes(memoryview(save))
        self._call("load", data, ctypes.c_size_t(len(data)), ctypes.c_uint32(may_repair))

    def reclaim(self, senses: WriteableBuffer) -> bool:
        """After loading a save from before a patch: empties the pools, and gives members the places that their states claim. Returns whether all got them."""
        return any(self._ask("reclaim", *self._lend(senses)))

    def _call(self, function: str, *arguments: object) -> None:
        self._library._call(function, _u64(self._kind), self._handle, *arguments)

    def _ask(self, function: str, *arguments: object) -> bytes:
        view = _View()
        self._call(function, *arguments, ctypes.byref(view))
        return ctypes.string_at(view.data, view.size)

    def _lend(self, senses: WriteableBuffer) -> tuple[object, object]:
        view = memoryview(senses)
        if view.itemsize not in (1, self._senses_size) or view.nbytes % self._senses_size:
            raise TypeError(f"the buffer does not hold this crowd's senses, of {self._senses_size} bytes each")
        return (ctypes.c_char * view.nbytes).from_buffer(senses), ctypes.c_size_t(view.nbytes // self._senses_size)

    def _encode(self, event: _E) -> bytes:
        if not isinstance(event, self._event):
            raise WalkonError(Status.UNKNOWN_EVENT, f"{event!r} is not one of this crowd's events")
        return event._encode()

    def _decode(self, data: bytes) -> _E:
        return typing.cast(_E, self._event._variants[ctypes.c_uint32.from_buffer_copy(data).value](data))

    def _events(self, data: bytes) -> list[tuple[MemberId, _E]]:
        size = 8 + self._event_size
        rows = (data[start : start + size] for start in range(0, len(data), size))
        return [(MemberId(ctypes.c_uint64.from_buffer_copy(row).value), self._decode(row[8:])) for row in rows]
