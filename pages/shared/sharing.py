"""The Share buttons. The browser says where it is, since Python does not follow the sliders."""

from pages.shared.markup import component


def share() -> None:
    if address := component("share", "lab-unseen-share", on_address_change=lambda: None).address:
        from pages.shared.lecture.share import share_dialog  # most visits never need it

        share_dialog(str(address))
