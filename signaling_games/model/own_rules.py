"""Agents who differ: each member of a society may have its own rule, and its own values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from signaling_games.agents.side import Side, draw_strategy, reset_table
from signaling_games.fingerprint import describe
from signaling_games.learning_rules import Fixed, Rule
from signaling_games.model.rule_setup import as_rule
from signaling_games.model.selection import rows_in_order, value_for_each
from signaling_games.model.setup import RECEIVER, Setup
from signaling_games.model.society import Society
from signaling_games.parameters import refuse_unknown
from signaling_games.read_only import fixed, frozen, unlocked

MODELS, SECOND = "rule", "second_rule"  # the keywords whose rules an agent may follow


@dataclass(frozen=True, eq=False)
class OwnRule:
    """What some agents learn by: a rule, or one of the model's, and values of their own."""

    rule: Rule | str = MODELS
    values: Mapping[str, Any] = field(default_factory=dict)

    def under(self, setup: Setup) -> Setup:
        """A model's setup, with the rules that these agents have in it."""
        if self.rule != MODELS:
            rule: Any = self.rule if isinstance(self.rule, Rule) else setup.second
            setup = replace(setup, rules=(rule, rule))
        return setup.with_values(self.values) if self.values else setup

    def is_second(self, setup: Setup) -> bool:
        """Whether this is the model's second rule, by its keyword or given by hand."""
        if isinstance(self.rule, str):
            return self.rule == SECOND
        is_alike = type(self.rule) is type(setup.second)
        return is_alike and describe(self.rule) == describe(setup.second)


class Diverse(Society):
    """A society whose members may learn in different ways."""

    own_rules: tuple[OwnRule, ...] = fixed("use model.set_rule")  # the first is the model's
    own_index: np.ndarray = fixed("use model.set_rule")  # [agent]: the place of its own rule

    def populate(self, graph: Any, base: type) -> None:
        self.own_rules, self.own_index = (OwnRule(),), frozen(np.zeros(len(graph), int))
        super().populate(graph, base)

    def follow_rules(self) -> None:
        setups = [own.under(self.setup) for own in self.own_rules]
        if self.is_committed.any():
            setups.append(replace(self.setup, rules=(Fixed(), Fixed())))
        by_side = zip(*map(self.rules_by_side, setups), strict=True)
        for side, rules in zip(self.tables, by_side, strict=True):
            side.follow(rules, self.rule_index_in(side))

    def rule_index_in(self, side: Side) -> np.ndarray:
        """[table]: the place of its rule in the side's. That of the committed comes last."""
        index = np.where(self.is_committed, len(self.own_rules), self.own_index)
        return np.repeat(index, side.shape[0] // self.n_agents)

    def set_rule(self, nodes: Any, rule: Any = None, **values: Any) -> None:
        """Give some agents another rule, or their own values for its parameters, or both.

        With a rule they start as its newborns; with values alone their urns stay. A value is one
        for all, a list in the order of `nodes`, or a dict by node. `model.rule` leads them back.
        """
        if rule is None and not values:
            raise ValueError("set_rule needs a rule, or values for the rule's parameters")
        agents = rows_in_order(self, nodes)
        columns = {name: value_for_each(self, agents, name, v) for name, v in values.items()}
        start = None
        if rule is not None:
            named = self.settings.named_rules
            start = self.own_rules[0] if rule is self.rule else OwnRule(as_rule(rule, named=named))
        owns, made = {}, {}
        for place, agent in enumerate(agents):
            before = start or self.own_rules[self.own_index[agent]]
            given = {name: column[place] for name, column in columns.items()}
            key = before, repr(describe(given))
            if key not in made:
                made[key] = self.with_values(before, given, anew=rule is not None)
            owns[agent] = made[key]
        self.give_own_rules(owns, anew=rule is not None)

    def with_values(self, own: OwnRule, values: dict[str, Any], anew: bool) -> OwnRule:
        """An own rule with further values, which must be ones that it would honour."""
        if not values:
            return own
        setup = own.under(self.setup)
        declared = setup.of_rules()
        owner = type(setup.rules[0]).__name__
        refuse_unknown(f"parameter of {owner}", values, declared)
        for name in values:
            if not (anew or declared[name].live):
                raise ValueError(f"{name} counts only at birth, so give set_rule the rule as well")
        read = {name: declared[name].read(name, value) for name, value in values.items()}
        earlier = {k: v for k, v in own.values.items() if k.removeprefix(RECEIVER) not in read}
        changed = OwnRule(own.rule, earlier | read)
        changed.under(self.setup).refuse_unused(read)
        return changed

    def give_own_rules(self, owns: Mapping[int, OwnRule], anew: bool) -> None:
        """Give agents these own rules. If one is refused, nothing changes."""
        all_owns = [owns.get(a, self.own_rules[i]) for a, i in enumerate(self.own_index.tolist())]
        places = {own: i for i, own in enumerate(dict.fromkeys([self.own_rules[0], *all_owns]))}
        self.take_up(own_rules=tuple(places), own_index=frozen([places[own] for own in all_owns]))
        for agent in sorted(owns) if anew else ():
            if not self.is_committed[agent]:
                for side in self.tables:
                    for table in self.tables_of(agent, side):
                        reset_table(side, table)
                        draw_strategy(side, table, self.rng)

    def copy_tables(self, agents: np.ndarray, sources: np.ndarray) -> None:
        """Give each of these agents, by index, the urns and the rule that its source has now."""
        for side in self.tables:
            by_agent = side.memory.reshape(self.n_agents, -1)
            by_agent[agents] = by_agent[sources]
        if len(self.own_rules) > 1:
            index = self.own_index.copy()
            index[agents] = index[sources]
            with unlocked(self):
                self.own_index = frozen(index)
            for side in self.tables:
                side.assign(self.rule_index_in(side))

    def set(self, **changes: Any) -> None:
        in_use = [self.own_rules[index] for index in np.unique(self.own_index)]
        followers = [own for own in in_use if own.rule == MODELS]
        for name in changes.keys() & self.setup.of_rules().keys():
            if all({name, name.removeprefix(RECEIVER)} & own.values.keys() for own in followers):
                raise ValueError(f"every agent has its own rule or its own {name}; use set_rule")
        super().set(**changes)
