"""Q-learning: practise on the map to learn what each move is worth, then walk."""

from collections import defaultdict

from robosim import Cell, Robot, hookimpl

ALPHA = 1  # The learning rate can be 1, because a move always has the same result.
GAMMA = 1  # With no discount, a value is minus the cost of reaching a goal.


def best(worth: dict[Cell, float]) -> Cell:
    return max(worth, key=worth.__getitem__)


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    if world.shortest_path() is None:
        return  # No episode could ever end.
    q: dict[Cell, dict[Cell, float]] = {}  # An action is the cell to move to.
    value: dict[Cell, float] = defaultdict(int)  # the best q of each state
    epsilon, has_learned = 0.3, False
    while not has_learned:  # until an episode has no random move and no error
        state, has_learned = world.start, True
        while state not in goals:
            actions = world.neighbors(state)
            if state not in q:  # Rewards are negative, so untried moves look best.
                q[state] = dict.fromkeys(actions, 0)
            if robot.random.random() < epsilon:
                action, has_learned = robot.random.choice(actions), False
            else:
                action = best(q[state])
            reward = -world.cost(action)
            error = reward + GAMMA * value[action] - q[state][action]
            if error != 0:
                q[state][action] += ALPHA * error
                value[state], has_learned = max(q[state].values()), False
            state = action
        epsilon *= 0.8
    while robot.position not in goals:
        robot.follow([best(q[robot.position])])
