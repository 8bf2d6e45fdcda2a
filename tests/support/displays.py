"""A seat at the TV or the stream view."""

ROLES = ["display", "stream"]


def screen(cast, role):
    assert cast.gm.post(f"displays/{role}").status_code == 200
    return cast.by_link(cast.campaign.seats.get(role=role))
