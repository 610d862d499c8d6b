name: Report from a real Pi
description: Tell us how the table ran on your Raspberry Pi. A report that all went well helps too.
title: "Real Pi: "
body:
  - type: markdown
    attributes:
      value: |
        The table was made without a real Pi to try it on, so every report helps.
        If something is wrong, `docs/run/trouble.md` may have the cure. You may write in English or Norwegian.
  - type: dropdown
    id: build
    attributes:
      label: Which way did you build it?
      options:
        - "spider: the lit spider"
        - "box: six buttons in a box"
        - "usb: a TV with USB buttons"
        - "table: the full table"
    validations:
      required: true
  - type: textarea
    id: worked
    attributes:
      label: What worked?
      description: Think of the install, buttons, display, lights, sound, microphone, phones and each game.
    validations:
      required: true
  - type: textarea
    id: failed
    attributes:
      label: What didn't work?
      description: Say what you did, what you expected and what happened. Leave this empty if all went well.
  - type: textarea
    id: doctor
    attributes:
      label: The doctor's report
      description: |
        Run `pi-table doctor --json` on the Pi, and paste all that it prints.
        With no login, open **Health** on the page for phones, tap **Download the findings**, and paste the file's text.
        If the table never started, paste the end of `pi-table-log.txt` from the card.

        The doctor's report holds no players' names, no key to the page and no Wi-Fi password.
        It does name your controllers, your sound cards and the table's folder, so look it over before you post it.
      render: json
    validations:
      required: true
  - type: textarea
    id: parts
    attributes:
      label: Parts and pictures
      description: Name any part that differs from the guide's. Don't show the page's QR code, since it holds the key.
