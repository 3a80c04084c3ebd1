"""Contact shade: the sky light that small, near, painted things hide."""

from viewer.render.passes.base import Pass

_SEEN = {"depth": "depth", "faces": "faces"}

CONTACT = (
    Pass("contact depth", "fitted/contact_depth.frag", ("contact depth",), _SEEN),
    Pass(
        "contact", "fitted/contact.frag", ("contact",), {**_SEEN, "contact_depth": "contact depth"}
    ),
    Pass(
        "contact shade",
        "fitted/shade_contacts.frag",
        ("light",),
        {**_SEEN, "contact": "contact"},
        blend="over",
    ),
)
