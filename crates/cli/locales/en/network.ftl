## `yomisuji network`

network-in-use = The network in use is { $name }.
network-removed = Removed { $name }.
network-credit = { $title }, by { $author }, under the { $licence } licence
network-built-in = Yomisuji's own network
network-installed = Installed: { $about }
network-bundled = Bundled: { $about }
network-offered = To get it, run `yomisuji network get { $name }`: { $about }
network-not-offered = give `micro` or `mini`, or else an address together with --sha256
