## `yomisuji network`

network-in-use = The network in use is { $name }.
network-removed = Removed { $name }.
network-credit = { $title }, by { $author }, under the { $licence } licence
network-built-in = Yomisuji's own network
network-installed = Installed: { $about }
network-bundled = Bundled: { $about }
network-offered = To get it, run `yomisuji network get { $name }`: { $about }
network-variable = the variable YOMISUJI_NETWORK is { $value }, and that outranks your choice
network-expected-hash = expected 64 hexadecimal digits
network-not-offered = give `micro` or `mini`, or else an address together with --sha256
