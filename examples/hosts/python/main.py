"""The game loop in Python. Usage: LIBRARY SEED SAVE_TO LOAD_FROM"""

import sys
from pathlib import Path

import guards
from guards import GaveUpEvent, GuardCrowd, NoiseEvent, Point, Senses, ShootEvent

senses = (Senses * 6)(*[Senses(distance=99)] * 6)


def play(crowd: GuardCrowd, frames: range) -> None:
    for frame in frames:
        for row in range(len(senses)):
            senses[row] = Senses(Point(frame, -row), abs(3 * frame - 60 - 8 * row), frame >= 30)
        for member, event in crowd.tick(0.25, senses):
            match event:
                case ShootEvent(at, weapon):
                    print(f"{frame}: {member.row} shoots {weapon.value} at {at.x},{at.y}")
                case GaveUpEvent():
                    print(f"{frame}: {member.row} gives up")


def main(path: str, seed: str, save_to: str, load_from: str) -> None:
    library = guards.Library(path)
    with GuardCrowd(library) as crowd:
        crowd.tune("params.sight = { min = 15 }")
        ids = [crowd.spawn(int(seed), index) for index in range(len(senses))]
        for index, params in enumerate(map(crowd.params, ids)):
            rank = "veteran" if params.variant == guards.GuardVariant.VETERAN else "recruit"
            print(f"{index} is a {rank} who sees {params.sight} m and searches {int(params.patience * 1000)} ms")
        crowd.set_pace(ids[5], period=1)
        crowd.dispatch(ids[0], NoiseEvent(9), senses)
        play(crowd, range(20))
        Path(save_to).write_bytes(crowd.save())

    with GuardCrowd(library) as crowd:
        crowd.load(Path(load_from).read_bytes())
        crowd.remove(ids[1], senses)
        crowd.broadcast(NoiseEvent(5), senses)
        play(crowd, range(20, 40))
        for member in crowd.members():
            print(member.row, "is", "calm" if crowd.is_in(member, guards.GuardState.BRAIN_CALM) else "alert")


main(*sys.argv[1:])
