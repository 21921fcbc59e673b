"""Three real places, sketched freehand in degrees east and north. They are likenesses, not surveys."""

from dataclasses import dataclass

Point = tuple[float, float]
Line = list[Point]


@dataclass(frozen=True)
class Place:
    world: str
    south_west: Point
    north_east: Point
    size: int
    # How many tiles the hills rise, and the share of the dry land that is wooded.
    relief: float
    forest: float
    # Outlines. A place with no island is all land.
    islands: tuple[Line, ...] = ()
    skerries: tuple[Line, ...] = ()
    lakes: tuple[Line, ...] = ()
    # Each river has its width in tiles.
    rivers: tuple[tuple[float, Line], ...] = ()
    offshore: str = "sea"


def line(text: str) -> Line:
    """Reads pairs of degrees west and north."""
    numbers = [float(word) for word in text.split()]
    return [(-west, north) for west, north in zip(numbers[::2], numbers[1::2], strict=True)]


ST_MATTHEW = Place(
    world="st-matthew",
    south_west=(-173.17, 60.27),
    north_east=(-172.16, 60.73),
    size=256,
    relief=6,
    forest=0,
    islands=(
        # Clockwise from Glory of Russia Cape, by way of Cape Upright.
        line("""
            172.915 60.605  172.895 60.575  172.905 60.540  172.880 60.505  172.830 60.488  172.775 60.460
            172.700 60.435  172.630 60.410  172.560 60.396  172.480 60.390  172.420 60.398  172.370 60.387
            172.345 60.364  172.310 60.345  172.260 60.338  172.215 60.315  172.250 60.296  172.310 60.302
            172.355 60.320  172.420 60.330  172.500 60.329  172.570 60.320  172.610 60.310  172.665 60.330
            172.740 60.355  172.805 60.382  172.875 60.417  172.935 60.452  173.000 60.472  173.050 60.490
            173.062 60.520  173.040 60.555  172.990 60.567  172.955 60.595
        """),
    ),
    # Hall Island.
    skerries=(
        line(
            "173.075 60.700  173.045 60.665  173.040 60.630  173.070 60.625  173.115 60.655  173.115 60.685"
        ),
    ),
    lakes=(
        # Big Lake and North Lake.
        line("172.535 60.384  172.490 60.381  172.470 60.366  172.500 60.358  172.540 60.368"),
        line("172.965 60.574  172.935 60.578  172.925 60.562  172.955 60.556"),
    ),
)

ISLE_ROYALE = Place(
    world="isle-royale",
    south_west=(-89.29, 47.79),
    north_east=(-88.38, 48.22),
    size=256,
    relief=5,
    forest=0.62,
    offshore="water",
    islands=(
        # Clockwise from Washington Harbor, by way of Blake Point and Siskiwit Bay.
        line("""
            89.160 47.912  89.225 47.908  89.215 47.930  89.170 47.955  89.060 47.988  88.930 48.026
            88.860 48.045  88.820 48.052  88.800 48.072  88.700 48.112  88.705 48.092  88.675 48.118
            88.600 48.152  88.540 48.165  88.465 48.192  88.505 48.165  88.420 48.192  88.470 48.152
            88.540 48.115  88.610 48.083  88.560 48.088  88.580 48.053  88.650 48.020  88.700 47.996
            88.790 47.972  88.860 47.955  88.930 47.935  88.975 47.918  89.000 47.898  88.960 47.893
            88.895 47.903  88.950 47.872  89.030 47.845  89.100 47.823  89.150 47.826  89.200 47.843
            89.240 47.850  89.220 47.872  89.230 47.890
        """),
    ),
    lakes=(
        # Siskiwit Lake, Lake Desor, Feldtmann Lake, Lake Richie and Sargent Lake.
        line("88.870 47.982  88.820 48.006  88.760 48.024  88.725 48.020  88.770 47.999  88.820 47.987"),
        line("89.015 47.966  88.985 47.981  88.950 47.984  88.965 47.971  88.995 47.962"),
        line("89.195 47.856  89.175 47.864  89.155 47.859  89.175 47.850"),
        line("88.715 48.041  88.695 48.053  88.675 48.049  88.695 48.037"),
        line("88.680 48.086  88.650 48.102  88.630 48.101  88.660 48.085"),
    ),
)

YELLOWSTONE = Place(
    world="yellowstone",
    south_west=(-110.86, 44.78),
    north_east=(-110.06, 45.14),
    size=176,
    relief=11,
    forest=0.3,
    rivers=(
        # The Yellowstone, from its canyon past Tower Junction and Gardiner.
        (
            3.2,
            line("""
                110.400 44.770  110.375 44.830  110.385 44.890  110.405 44.930  110.455 44.970  110.520 44.985
                110.590 44.995  110.640 45.030  110.705 45.031  110.770 45.075  110.800 45.120  110.860 45.150
            """),
        ),
        # The Lamar, Soda Butte Creek, Slough Creek, Hellroaring Creek and the Gardner.
        (
            2.2,
            line("""
                110.110 44.770  110.150 44.830  110.200 44.868  110.260 44.898  110.320 44.918
                110.405 44.930
            """),
        ),
        (1.5, line("110.050 44.990  110.095 44.935  110.140 44.885  110.200 44.868")),
        (1.5, line("110.170 45.100  110.205 45.010  110.265 44.950  110.310 44.945  110.345 44.922")),
        (1.5, line("110.370 45.120  110.410 45.040  110.455 44.970")),
        (1.5, line("110.800 44.850  110.735 44.885  110.700 44.930  110.678 44.965  110.705 45.031")),
        # Blacktail Deer Creek and Tower Creek.
        (1.5, line("110.585 44.860  110.600 44.940  110.590 44.995")),
        (1.5, line("110.540 44.800  110.460 44.850  110.385 44.890")),
    ),
)

PLACES = (ST_MATTHEW, ISLE_ROYALE, YELLOWSTONE)
