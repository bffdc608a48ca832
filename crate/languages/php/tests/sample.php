<?php

namespace Shop;

use App\Models\User as Buyer;
use App\{Log, Clock};

interface Priced { public function total(): int; }
enum Unit: string { case Gram = 'g'; }

#[Entity]
final class Cart extends Store implements Priced
{
    const LIMIT = 3;
    private static ?int $count = 0, $spare;

    public function __construct(private array $items, int ...$rest) {}

    public function total(): int
    {
        $sum = 0;
        foreach ($this->items as $key => $item) {
            $sum += $item->price();
        }
        try {
            $twice = function (int $n) use ($sum) { return $n * $sum; };
        } catch (\TypeError | Fault $error) {
            throw new Fault("$sum");
        }
        return self::LIMIT + self::$count;
    }
}

function make(): Cart { return new Cart([]); }
