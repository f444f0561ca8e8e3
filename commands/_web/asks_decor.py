"""A site's own card backs and sounds."""

from commands.request import Request
from door._about import version
from door.protocol import _decor as wire


async def decor(request: Request, number: int | None) -> wire.Decor:
    site = request.node.decor
    return wire.Decor(
        version=version(),
        backs=[wire.SiteFile(each.name, each.file, each.url) for each in site.backs],
        sounds=[wire.SiteFile(each.name, each.file, each.url) for each in site.sounds],
        problems=site.problems,
    )
