"""The site's own bookkeeping."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from webapp.course.models.base import Base


class Secret(Base):
    __tablename__ = "secret"
    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class HandledForm(Base):
    """A form that was acted on lately, so that sending it again does nothing more."""

    __tablename__ = "handled_form"
    digest: Mapped[str] = mapped_column(primary_key=True)
    address: Mapped[str]  # where it led
    handled_at: Mapped[datetime] = mapped_column(index=True)
