require "json"

module Shop
  LIMIT = 3

  class Cart < Base::Store
    include Comparable
    attr_reader :items

    def initialize(items = [], *rest, tax: 0, &block)
      @items = items
    end

    def self.empty = new

    def total
      sum, count = 0, 0
      items.each do |item|
        sum += item.price
      end
      count += 1 while count < LIMIT
      puts "#{sum}"
    rescue KeyError => error
      raise ArgumentError, error.message
    end

    private def clear; end
  end
end

describe "a cart" do
  Shop::Cart.new.total
end
