"""How large a YAML file may be, on disk and with its aliases written out."""

import yaml

MOST_BYTES = 256 * 1024
MOST_VALUES = 20_000
MOST_LEVELS = 32


class TooLarge(Exception):
    pass


class Loader(yaml.BaseLoader):
    """Stops at the limit, as parsing is slow."""

    _values = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        self._values += 1
        if self._values > MOST_VALUES:
            raise TooLarge
        return super().compose_node(parent, index)

    def fetch_flow_collection_start(self, token_class: type) -> None:
        if self.flow_level > MOST_LEVELS:  # The scanner looks far ahead, by the square of the depth.
            raise RecursionError
        super().fetch_flow_collection_start(token_class)


def require_modest(root: yaml.Node) -> None:
    _measure(root, {}, 1)


def _measure(node: yaml.Node, done: dict[yaml.Node, tuple[int, int]], level: int) -> tuple[int, int]:
    """Its values and its levels. Long text counts as several values, as each use of it is checked."""
    if node not in done and level <= MOST_LEVELS:
        if isinstance(node, yaml.ScalarNode):
            done[node] = 1 + len(node.value) // 100, 0
        else:
            pairs = node.value if isinstance(node, yaml.MappingNode) else [node.value]
            sizes = [_measure(child, done, level + 1) for pair in pairs for child in pair]
            done[node] = 1 + sum(size[0] for size in sizes), 1 + max((size[1] for size in sizes), default=0)
    if node not in done or level + done[node][1] > MOST_LEVELS:
        raise RecursionError
    if done[node][0] > MOST_VALUES:
        raise TooLarge
    return done[node]
