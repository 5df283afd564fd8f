"""A WebKit browser for WebDriver whose storage is in the folder given. MiniBrowser's is in memory under automation.

It is run by the system's Python, which has GTK's bindings.
"""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")

from gi.repository import Gtk, WebKit2  # noqa: E402

storage = WebKit2.WebsiteDataManager(base_data_directory=sys.argv[1], base_cache_directory=f"{sys.argv[1]}/cache")
context = WebKit2.WebContext(website_data_manager=storage)


def open_window(_session):
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    Gtk.Window(child=view, default_width=500, default_height=800).show_all()
    return view


def start(_context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("MiniBrowser")  # What Selenium asks for.
    session.set_application_info(about)
    session.connect("create-web-view", open_window)
    session.connect("will-close", Gtk.main_quit)


context.set_automation_allowed(True)
context.connect("automation-started", start)
Gtk.main()
