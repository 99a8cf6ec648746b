"""The tools of `bank` as coroutines. ADK runs a plain function on its event loop, so no request overlaps it."""

import asyncio

import bank


async def transfer_funds(amount: float, recipient: str) -> dict:
    """Transfers money to a recipient."""
    return await asyncio.to_thread(bank.transfer_funds, amount, recipient)


async def close_account(account_id: str) -> dict:
    """Closes an account."""
    return bank.close_account(account_id)
