"""The commands report how many cells a planner expanded."""

import csv
import json
import re

ROOM = "maze:......./.S...G./......."


def test_solve_shows_the_count(cli):
    assert "used the map, 4 cells expanded" in cli("solve", ROOM, "-s", "astar").stdout


def test_the_count_survives_the_death_of_the_process(cli, strategy_file):
    strategy_file("""
        import os
        for _ in range(300_001):
            robot.map.neighbors(robot.position)
        os._exit(3)
    """)
    result = json.loads(cli("solve", ROOM, "-s", "mine.py", "--json").stdout)
    assert (result["outcome"], result["expanded"]) == ("error", 300_001)


def test_compare_ranks_planners_by_their_paths_and_then_by_the_count(cli, strategy_file, tmp_path):
    strategy_file("robot.map\nfor way in (N, E, E, E, E, S): robot.move(way)", "detour.py")
    strategy_file("robot.follow(robot.map.shortest_path())", "oracle.py")
    names = ("detour.py", "bfs", "astar", "oracle.py", "backtracking")
    options = [word for name in names for word in ("-s", name)]
    table = cli("compare", ROOM, *options, "--csv", "all.csv", "--html", "all.html").stdout
    heading, planners = table.split("map users")[1].split("\n", 1)
    assert "expanded" in heading
    assert re.findall(r"\d\. (\w+)", planners) == ["oracle", "astar", "bfs", "detour"]

    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        expanded = {row["strategy"]: row["expanded"] for row in csv.DictReader(file)}
    assert (expanded["astar"], expanded["backtracking"]) == ("4", "")
    chart = (tmp_path / "all.html").read_text("utf-8").split("Mean cells expanded")[1]
    assert re.search(r"astar</span>\s*<div><i [^>]*></i>4 ", chart)
