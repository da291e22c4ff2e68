"""The `ocho` command. Each command imports what it needs when it runs, so `--help` stays quick.

Every failure becomes one line on stderr here, in `main`.
"""

import errno
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from engine.messages import Text, msg, sentences
from net import OchoError
from tui.cli.front import WrongUsage, has_screen, open_app, own_name, run, warn
from tui.cli.language import speak_own_language
from tui.common.process.startup import begin_starting

_MODULES = ("tables", "rules", "records", "clubs", "profiles", "simulate", "learn", "review")
"""Each has `COMMANDS`. They are loaded in this order, until one has the command."""


class _LazyGroup(click.Group):
    def _load(self, until: str | None = None) -> None:
        for module in _MODULES:
            if until not in self.commands:
                for command in import_module(f"{__name__}.{module}").COMMANDS:
                    self.add_command(command)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        self._load(cmd_name)
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._load()
        return super().list_commands(ctx)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(None, "-V", "--version", package_name="ocho", message="ocho %(version)s")
@click.pass_context
def ocho(context: click.Context) -> None:
    """Card games for friends on one network. With no command, opens the home screen."""
    speak_own_language()
    if context.invoked_subcommand is None:
        if not has_screen():
            raise OchoError(
                msg("The home screen needs a terminal: try ocho play --plain, or ocho --help.")
            )
        from tui.app.start import AtHome

        run(open_app(AtHome(), own_name(None)))


@ocho.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
def completion(shell: str) -> None:
    """Print the script for shell completion.

    For bash, add this to ~/.bashrc: eval "$(ocho completion bash)"
    """
    from click.shell_completion import shell_complete

    shell_complete(ocho, {}, "ocho", "_OCHO_COMPLETE", f"{shell}_source")


def main() -> NoReturn:
    begin_starting()
    if sys.stdout is None:
        _fail(msg("Standard output is closed: send it to a file, or to the null device."))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name in another script must not end a match. On Windows a pipe would get the
            # legacy code page, which lacks most of them.
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        status = ocho.main(prog_name="ocho", standalone_mode=False)
        sys.stdout.flush()
    except click.UsageError as error:
        name = error.ctx.command_path if error.ctx else "ocho"
        _fail(sentences(_cause(error), msg("See {command}.", command=f"{name} --help")), status=2)
    except OchoError as error:
        _fail(error.message)
    except click.Abort:
        sys.exit(130)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exiting flushes again.
        # Windows has EINVAL for a pipe whose reader has gone.
        if error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL):
            sys.exit(1)
        _fail(
            msg(
                "Cannot go on: {cause}. Check the disk, and where output goes.",
                cause=error.strerror or str(error),
            )
        )
    except Exception as error:
        from tui.common.process.crash import crash_report

        _fail(crash_report(error).message)
    finally:
        if backlog := sys.modules.get("net.store.backlog"):  # Unless loaded, it has lost nothing.
            for loss in backlog.losses:
                warn(loss)
    sys.exit(status)


def _cause(error: click.UsageError) -> Text:
    if isinstance(error, WrongUsage):
        return error.cause
    words = error.format_message()  # Click's own, in English, and not always with a full stop.
    return words if words.endswith((".", "?", "?)")) else f"{words}."


def _fail(message: Text, status: int = 1) -> NoReturn:
    warn(message)
    sys.exit(status)
