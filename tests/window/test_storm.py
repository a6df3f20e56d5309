from random import Random

import pytest

from robosim.core.running.rules import Rules
from robosim.window.state.actions import BY_KEY

# A GIF would only make the storm slow, and the digits of a huge new maze likewise.
KEYS = [
    *sorted(BY_KEY.keys() - {"Q", "Ctrl+Q", "G"}),
    *["Esc", "Enter"] * 4,
    "Tab",
    "Backspace",
    "é",
]


@pytest.mark.long
@pytest.mark.parametrize(
    ("seed", "world"), [(0, "classic"), (1, "micromouse"), (2, "caves:300x200")]
)
def test_a_storm_of_input_and_resizes_raises_nothing(window, seed, world):
    random, w = Random(seed), window(world, rules=Rules(max_moves=20_000))

    def anywhere():
        if random.random() < 0.5 and w.controls.targets:
            box = random.choice(w.controls.targets).box
            return box.x + random.randint(0, abs(box.w)), box.y + random.randint(0, abs(box.h))
        return tuple(random.randint(-30, side + 30) for side in w.surface.get_size())

    def press_a_key():
        key = random.choice(KEYS)
        w.controls.key(key, key.lower() if len(key) == 1 and key.isalpha() else "")

    events = [
        *[press_a_key] * 8,
        *[lambda: w.controls.move(anywhere())] * 3,
        *[lambda: w.controls.press(anywhere(), random.random() < 0.8)] * 2,
        *[lambda: w.controls.release(w.controls.pointer)] * 2,
        lambda: w.controls.scroll(random.randint(-5, 5)),
        lambda: w.resize([random.choice((1, 37, 300, 640, 801, 1300)) for _ in "wh"]),
    ]
    pictures = set()
    for step in range(700):
        for _ in range(random.randint(1, 3)):
            random.choice(events)()
        w.frame(random.choice((0, 0.016, 0.1)))
        if step % 20 == 0:
            pictures.add(hash(w.picture()))
    assert len(pictures) > 10
