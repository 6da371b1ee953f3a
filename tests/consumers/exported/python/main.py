import array
import sys
from collections.abc import Callable

import consumer_exported as ai
from consumer_exported import Status


def fails(status: Status | type[Exception], message: str, call: Callable[[], object]) -> None:
    try:
        call()
    except Exception as error:
        assert getattr(error, "status", type(error)) == status and message in str(error), repr(error)
    else:
        raise AssertionError(f"expected: {message}")


library = ai.Library(sys.argv[1])
crowd, senses = ai.TrapCrowd(library), (ai.Senses * 2)(*[ai.Senses(from_=ai.Status_.NONE)] * 2)
member, gone = crowd.spawn(1, 0), crowd.spawn(1, 1)
crowd.remove(gone, senses)
crowd.dispatch(member, ai.EchoEvent(200, -5, ai.Pair(-3, 0.5), 1.5, ai.Status_.DEFAULT, True), senses)
[(sender, back)] = crowd.tick(3, senses)
assert isinstance(back, ai.EchoEvent) and back.kind is ai.EventKind.ECHO and sender == member
assert (back.int_, back.kind_, back.pair.value0, back.pair.value1, back.wait, back.is_) == (200, -5, -3, 0.5, 1.5, True)
assert back.status is ai.Status_.DEFAULT
assert (senses[0].senses, crowd.params(member).type, crowd.rows) == (3, 4, 2)
assert ai.Status_.__doc__ and '*/ #error /* """ \\N </summary> & ??/' in ai.Status_.__doc__

with ai.RockCrowd(library) as rocks:
    rock = rocks.spawn(0, 0)
    assert (rocks.tick(1, bytearray(16)), rocks.states(rock)) == ([], [ai.RockState.STILL])
    fails(Status.UNKNOWN_EVENT, "PanicEvent()", lambda: rocks.broadcast(ai.PanicEvent(), bytearray(16)))  # type: ignore[arg-type]
with ai.GuestCrowd(library) as guests:
    guests.spawn(0, 0)
    guests.tick(1, bytearray(16))
    assert guests.reclaim(bytearray(16))
    guests.broadcast(ai.SpinEvent(), bytearray(16))
    assert not guests.reclaim(bytearray(16))
fails(Status.BAD_MEMBER, "another crowd's", lambda: crowd.remove(rock, senses))
fails(Status.BAD_HANDLE, "destroyed", rocks.drain)
fails(Status.BAD_MEMBER, "null", lambda: crowd.remove(ai.MemberId(0), senses))
fails(Status.BAD_MEMBER, "removed", lambda: crowd.remove(gone, senses))
fails(Status.SHORT_ARRAY, "only 1", lambda: crowd.tick(1, (ai.Senses * 1)()))
fails(TypeError, "16 bytes each", lambda: crowd.tick(1, array.array("f", [0] * 8)))
fails(TypeError, "not writable", lambda: crowd.tick(1, bytes(32)))
fails(OverflowError, "-1", lambda: crowd.spawn(-1, 0))
fails(Status.BAD_SAVE, "damaged", lambda: crowd.load(crowd.save()[:-1]))
fails(Status.PANICKED, "the trap has sprung", lambda: crowd.broadcast(ai.PanicEvent(), senses))
