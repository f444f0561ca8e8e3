"""What Tab offers: a verb first, and then callers and games."""

from commands.caller import Caller
from commands.vocabulary import grammar_for


def completions(caller: Caller, typed: str) -> list[str]:
    grammar = grammar_for(caller, typed)
    *before, word = typed.split(" ")
    before = [earlier for earlier in before if earlier and not earlier.isdigit()]
    actions, names = caller.session.chat.completions()
    verbs = [verb for verb in grammar.verbs if verb.topic]
    if not before and word.startswith("/"):
        choices = [f"/{name.lower()}" for name in (*(verb.name for verb in verbs), *actions)]
    elif not before:
        choices = [verb.name.lower() for verb in verbs if not verb.slash_only] + names if word else []
    else:
        verb = grammar.find(before[0]) if len(before) == 1 else None
        patterns = " ".join(form.pattern for form in verb.forms) if verb else "<name>"
        choices = list(caller.node.cardroom.variants) if "<game>" in patterns else []
        choices += [verb.name.lower() for verb in verbs] if "<verb>" in patterns else []
        choices = choices or names
    return sorted({choice for choice in choices if choice.casefold().startswith(word.casefold())})
