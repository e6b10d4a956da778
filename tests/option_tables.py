"""The manual's tables of settings and of reading options. Run this module to print them."""

from wordstats.settings import Settings, descriptions
from wordstats.sources.options import ReadOptions


def option_table(options):
    rows = ["| name | default | meaning |", "| --- | --- | --- |"]
    for name, about in descriptions(options).items():
        default = getattr(options, name)
        if default is None:
            shown = about.unset
        else:
            shown = "all" if isinstance(default, tuple) else f"`{default}`"
        choices = about.kind if isinstance(about.kind, tuple) and len(about.kind) < 6 else ()
        listed = f"{' or '.join(f'`{choice}`' for choice in choices)}. " * (len(choices) > 1)
        rows.append(f"| `{name}` | {shown} | {listed}{about.meaning} |")
    return "\n".join(rows)


if __name__ == "__main__":
    print(option_table(Settings), option_table(ReadOptions), sep="\n\n")
