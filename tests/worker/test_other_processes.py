"""A strategy's functions and classes can be found again, in another process or another folder."""

SPAWNING = """
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor
    from robosim import Direction, hookimpl

    def choose():
        return "EAST"

    @hookimpl
    def robosim_drive(robot):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            robot.move(Direction[pool.submit(choose).result()])
"""
LEARNING = """
    import pathlib, pickle
    from robosim import Direction, hookimpl

    class Table:
        pass

    @hookimpl
    def robosim_drive(robot):
        file = pathlib.Path(__file__).with_name("table.pickle")
        if not file.exists():
            file.write_bytes(pickle.dumps(Table()))
        elif isinstance(pickle.loads(file.read_bytes()), Table):
            robot.move(Direction.EAST)
"""


def test_multiprocessing_works_as_it_starts_processes_on_windows(cli, write):
    write("my-solver.py", SPAWNING)
    assert "Reached the goal" in cli("solve", "maze:SG", "-s", "my-solver.py").stdout


def test_a_pickle_that_a_student_saved_opens_in_the_private_copy(cli, write):
    write("class/ada/learner.py", LEARNING)
    assert "gave-up" in cli("solve", "maze:SG", "-s", "class/ada/learner.py").stdout
    assert "100%" in cli("grade", "class", "maze:SG").stdout


def test_students_in_a_flat_class_share_its_packages_and_data_folders(cli, write, strategy_file):
    write("class/lib/state.py", "WAY = 'EAST'")
    write("class/data/steps.txt", "1")
    strategy_file("pass", "class/bob/secret.py")
    body = """
        import os
        from lib import state
        assert open("data/steps.txt").read() == "1" and not os.path.exists("bob")
        robot.move(Direction[state.WAY])
    """
    strategy_file(body, "class/ada.py")
    assert "100%" in cli("grade", "class", "maze:SG").stdout
