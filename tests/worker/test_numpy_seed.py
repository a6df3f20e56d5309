def test_numpys_own_random_numbers_repeat_for_a_seed(cli, write):
    file = write(
        "mine.py",
        """
        import numpy as np
        from robosim import hookimpl

        @hookimpl
        def robosim_drive(robot):
            print(np.random.random())
        """,
    )
    first, again, other = (cli("solve", "classic", "-s", file, "--seed", n) for n in (1, 1, 2))
    assert float(first.stderr) == float(again.stderr) != float(other.stderr)
