import pygame
from pygame import Event, Rect


def placed(widget, *rect):
    widget.rect = Rect(rect)
    return widget


def move(group, position):
    return group.handle(Event(pygame.MOUSEMOTION, pos=position))


def drag(group, start, end):
    group.handle(Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1))
    move(group, end)
    return group.handle(Event(pygame.MOUSEBUTTONUP, pos=end, button=1))


def click(group, position):
    return drag(group, position, position)


def press(group, key, mod=0):
    return group.handle(Event(pygame.KEYDOWN, key=key, mod=mod))


def type_text(group, text):
    return group.handle(Event(pygame.TEXTINPUT, text=text))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")
