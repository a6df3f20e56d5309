"""Random worlds for property tests, and an independent oracle for them."""

from random import Random

import networkx as nx
from hypothesis import strategies as st

from robosim import World


def blocks(*rows):
    """A world drawn in #, S and G, made without any reader."""
    where = {
        s: [(x, y) for y, r in enumerate(rows) for x, c in enumerate(r) if c == s] for s in "SG"
    }
    return World.from_blocks([[c == "#" for c in row] for row in rows], where["S"][0], where["G"])


@st.composite
def worlds_with_graphs(draw, largest=9, thin=None, most_goals=3):
    """A world with loops, rooms, no border and perhaps no route, and its graph built apart."""
    width, height = draw(st.integers(1, largest)), draw(st.integers(2, largest))
    density = draw(st.sampled_from([0, 0.15, 0.3, 0.45]))
    random = Random(draw(st.integers(0, 2**32)))
    graph = nx.grid_2d_graph(width, height)
    count = min(len(graph), 1 + draw(st.integers(1, most_goals)))
    start, *goals = ends = random.sample(list(graph), count)

    def table(holds):
        return [[holds(x, y) for x in range(width)] for y in range(height)]

    if draw(st.booleans()) if thin is None else thin:
        graph.remove_edges_from([edge for edge in graph.edges if random.random() < density])
        east = table(lambda x, y: not graph.has_edge((x, y), (x + 1, y)))
        south = table(lambda x, y: not graph.has_edge((x, y), (x, y + 1)))
        return World.from_walls(east, south, start, goals), graph
    graph.remove_nodes_from([c for c in graph if c not in ends and random.random() < density])
    return World.from_blocks(table(lambda x, y: (x, y) not in graph), start, goals), graph


def worlds(**options):
    return worlds_with_graphs(**options).map(lambda pair: pair[0])


def true_shortest(world, graph):
    """Steps to the nearest goal, by networkx; None if there is no route."""
    distances = nx.single_source_shortest_path_length(graph, world.start)
    return min((distances[goal] for goal in world.goals if goal in distances), default=None)


def graph_of(world):
    cells = [(x, y) for x in range(world.width) for y in range(world.height)]
    return nx.Graph({cell: world.neighbors(cell) for cell in cells if world.is_open(cell)})
