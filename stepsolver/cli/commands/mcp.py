"""Give a chat's model the tools, over MCP on standard input and output."""

from argparse import ArgumentParser, Namespace

from stepsolver.cli.books import add_book, book_from

EXAMPLES = ("", "--maths markdown")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--maths",
        type=str.lower,
        choices=("text", "markdown", "mathjax", "html"),
        default="text",
        help=r"how MCP replies write maths: Unicode (default), $$ for Markdown, \( \) for Moodle and Canvas, or MathML",
    )
    add_book(parser)


def run(options: Namespace) -> int:
    from stepsolver.server.mcp import serve_stdio

    serve_stdio(book_from(options), options.maths)
    return 0
