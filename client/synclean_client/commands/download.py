"""`synclean download`: fetching and preparing the default source and references."""

import click

from synclean_client.terminal import progress_bar, remark


@click.command()
@click.option("--from", "index", default="", metavar="URL", help="A mirror of NLTK's data: its index.xml, or a folder.")
def download(index: str) -> None:
    """Fetch the wordnets that check and group use by default.

    They are WordNet 3.0, the Open Multilingual Wordnet and Wiktionary's translations: some 50 MB, which go into
    NLTK's data folder (NLTK_DATA). It is safe to interrupt this, and to run it again.
    """
    from synclean.knowledge.download import download as download_and_prepare

    with progress_bar() as progress:
        packages = download_and_prepare(index, progress=progress)
    for package in packages:
        remark(f"{package.title}: {'downloaded to' if package.is_new else 'up to date in'} {package.path}")
        remark(f"  Licence: {package.licence} {package.webpage}".rstrip())
    remark("Ready: synclean check WORDNET now uses them without any option.")
