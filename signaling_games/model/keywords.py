"""The models' keywords, written out for editors and type checkers, which run no code.

At run time these classes are empty. A test keeps them the same as the declarations.
"""

from typing import TYPE_CHECKING, Any


class LewisKeywords:
    """The keywords of `LewisModel`."""

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            rule: Any = "roth_erev",
            receiver_rule: Any = None,
            rounds_per_step: Any = 100,
            engine: Any = "auto",
            n_states: Any = None,
            n_messages: Any = None,
            state_probs: Any = "uniform",
            random_weights: Any = False,
            n_slots: Any = 1,
            ordered: Any = True,
            team: Any = False,
            views: Any = "whole",
            contexts: Any = 1,
            noise: Any = 0.0,
            cost: Any = 0.0,
            payoff: Any = None,
            sender_payoff: Any = None,
            receiver_payoff: Any = None,
            game: Any = None,
            rescale_rewards: Any = None,
            n_senders: Any = 1,
            n_receivers: Any = 1,
            sender_class: Any = None,
            receiver_class: Any = None,
            stages: Any = None,
            events: Any = None,
            seed: Any = None,
            rng: Any = None,
            **kwargs: Any,
        ) -> None: ...


class NetworkKeywords:
    """The keywords of `NetworkModel`."""

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            rule: Any = "innovative",
            receiver_rule: Any = None,
            rounds_per_step: Any = 100,
            engine: Any = "auto",
            n_states: Any = None,
            n_messages: Any = None,
            state_probs: Any = "uniform",
            random_weights: Any = False,
            n_slots: Any = 1,
            ordered: Any = True,
            team: Any = False,
            views: Any = "whole",
            contexts: Any = 1,
            noise: Any = 0.0,
            cost: Any = 0.0,
            payoff: Any = None,
            sender_payoff: Any = None,
            receiver_payoff: Any = None,
            game: Any = None,
            rescale_rewards: Any = None,
            network: Any = "holme_kim",
            n_agents: Any = None,
            n_links: Any = 2,
            triangle_prob: Any = 0.8,
            rewire_prob: Any = 0.1,
            village_share: Any = 0.5,
            n_bridges: Any = 10,
            turnover: Any = 0.0,
            partners: Any = "all",
            partner_forgetting: Any = 0.0,
            hosts_reinforce: Any = False,
            first_convention: Any = None,
            committed: Any = 0.0,
            committed_placement: Any = "random",
            committed_convention: Any = None,
            second_rule: Any = None,
            second_share: Any = 0.5,
            second_placement: Any = "random",
            extinction: Any = True,
            mirror: Any = False,
            imitation: Any = None,
            threads: Any = None,
            agent_class: Any = None,
            stages: Any = None,
            events: Any = None,
            seed: Any = None,
            rng: Any = None,
            **kwargs: Any,
        ) -> None: ...


class GrammarKeywords:
    """The keywords of `GrammarModel`."""

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            rule: Any = "eight_rooks",
            receiver_rule: Any = None,
            rounds_per_step: Any = 100,
            engine: Any = "auto",
            network: Any = "pair",
            n_agents: Any = None,
            n_links: Any = 2,
            triangle_prob: Any = 0.8,
            rewire_prob: Any = 0.1,
            village_share: Any = 0.5,
            n_bridges: Any = 10,
            turnover: Any = 0.0,
            n_nouns: Any = 4,
            n_verbs: Any = 3,
            n_words: Any = None,
            held_out: Any = 0.2,
            holistic: Any = False,
            depth: Any = 1,
            order_urns: Any = 1,
            feedback: Any = "role",
            mirror: Any = True,
            extinction: Any = False,
            regions_by: Any = "order",
            agent_class: Any = None,
            stages: Any = None,
            events: Any = None,
            seed: Any = None,
            rng: Any = None,
            **kwargs: Any,
        ) -> None: ...
