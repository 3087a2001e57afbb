"""What a host lacks of a list of files, and whether what it has in their place is damaged or something else."""

from pdwizard.actions.stage.crew import for_each
from pdwizard.actions.stage.reading import Reader
from pdwizard.actions.stage.shipments import Delivery, File, Shipment, Spot
from pdwizard.onhost.folders import likeness
from pdwizard.onhost.shelves import part_name

_WEIGHTS = (".safetensors", ".bin", ".pt", ".pth", ".gguf")


def is_weights(name: str) -> bool:
    return name.endswith(_WEIGHTS)


def compare(reader: Reader, shipment: Shipment) -> None:
    """Fills in each delivery."""
    for_each(shipment.deliveries, lambda delivery: find_missing(reader, shipment.files, delivery))
    examples = [delivery.spot for delivery in shipment.having("present")]
    if isinstance(shipment.origin, Spot):
        examples.append(shipment.origin)
    example = next(iter(examples), None)
    for_each(shipment.having("lacking"), lambda delivery: _judge(reader, shipment.files, delivery, example))


def find_missing(reader: Reader, wanted: list[File], delivery: Delivery) -> None:
    spot = delivery.spot
    files, listing = spot.named(wanted), reader.listing(spot)
    hashes = reader.hashes(spot, [file.name for file in files if listing.sizes.get(file.name) == file.size])
    delivery.missing = [number for number, file in enumerate(files) if hashes.get(file.name) != file.sha256]
    missing = [files[number] for number in delivery.missing]
    begun = sum(min(listing.parts.get(part_name(file.name, file.sha256), 0), file.size) for file in missing)
    delivery.size = sum(file.size for file in missing) - begun
    delivery.state = "lacking" if missing else "present"


def _judge(reader: Reader, wanted: list[File], delivery: Delivery, example: Spot | None) -> None:
    spot, missing = delivery.spot, set(delivery.missing)
    files, sizes = spot.named(wanted), reader.listing(spot).sizes
    examples = (example or spot).named(wanted)
    matching = [file.name for number, file in enumerate(files) if number not in missing]
    has_our_weights = any(map(is_weights, matching))

    def is_damaged(file: File, example_name: str) -> bool:
        size = sizes[file.name]
        found = reader.crew.call(spot, likeness, spot.folder, file.name, size)
        if found["is_pointer"]:
            return True
        if size > file.size or found["is_json"]:
            return False
        if example is None:  # A hub gives no samples, so the file's neighbours decide.
            return is_weights(file.name) and (has_our_weights or (size < file.size and bool(matching)))
        right = reader.crew.call(example, likeness, example.folder, example_name, size)
        spoilt = sum(theirs != ours for theirs, ours in zip(found["samples"], right["samples"], strict=False))
        # A cut spoils no sample, and a flipped byte one at most. Other weights of the same shape spoil nearly all.
        return spoilt <= (1 if size == file.size else 0)

    for number in delivery.missing:
        file = files[number]
        if file.name in sizes:
            names = delivery.damaged if is_damaged(file, examples[number].name) else delivery.foreign
            names.append(file.name)
    others = sorted(sizes.keys() - {file.name for file in files})
    if not (matching or delivery.damaged):
        delivery.foreign += others
    elif not has_our_weights:  # Two models can share a tokenizer, and an engine loads every shard that it finds.
        delivery.foreign += filter(is_weights, others)
    if delivery.foreign:
        delivery.state = "occupied"
