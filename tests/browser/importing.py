def importer(arrive, name, file):
    person = arrive("/accounts/signup/")
    person.sign_up(name)
    person.follow("Import a TRF")
    person.page.get_by_label("Drop a TRF file here").set_input_files(file)
    person.click("Show the preview")
    return person


def as_file(data):
    return {"name": "event.trf", "mimeType": "text/plain", "buffer": data}
