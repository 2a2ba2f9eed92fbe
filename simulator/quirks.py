"""The departures from plain Redfish that a simulated BMC can be told to make."""

from collections.abc import Iterable

QUIRKS = {
    "Q1": "Systems also lists a GPU board, which repeats the host's parts and cannot be reset",
    "Q2": "Two hosts share the BMC and a serial number, without boot override or chassis",
    "Q3": "Collections come in pages",
    "Q4": "Paths without a final slash are redirected",
    "Q4b": "The service root with a final slash answers 401",
    "Q5": "The BMC is linked as `Managers`; an empty manager and chassis are listed first",
    "Q6": "Reset types are listed only in an ActionInfo resource",
    "Q7": "The only reset types are On, Off and ForceOff",
    "Q8": "Power cycling has a reset type of the vendor's own",
    "Q9": "Asking for the present power state gives 409",
    "Q10": "A restart while off, or any reset just after a power change, gives 400",
    "Q11": "Power passes through PoweringOn and PoweringOff",
    "Q12": "Power reads `Reset` while starting and null while stopping",
    "Q13": "A restart is accepted and does nothing",
    "Q14": "GracefulRestart resets the host hard",
    "Q15": "A reset answers 202 with a task",
    "Q16": "PATCH needs If-Match",
    "Q17": "The BMC refuses its own weak ETag, and `*`",
    "Q17b": "The BMC refuses every If-Match",
    "Q18": "Offering compression spoils the ETag, and actions refuse If-Match",
    "Q18b": "`Accept-Encoding: identity` gives 406",
    "Q19": "The boot override is writable only on the settings object",
    "Q20": "The settings object has no boot override",
    "Q21": "The boot override cannot be changed just after a start",
    "Q22": "A Supermicro that falls back to Legacy when a PATCH leaves the boot mode out",
    "Q22b": "A PATCH with the boot mode is refused",
    "Q22c": "A PATCH without the boot mode is refused",
    "Q23": "The boot override cannot be Continuous",
    "Q24": "A Supermicro that boots virtual media from UsbCd only",
    "Q25": "A Dell whose old firmware does not boot virtual media",
    "Q26": "Virtual media is linked from the manager only",
    "Q27": "InsertMedia needs TransferProtocolType",
    "Q27b": "InsertMedia needs TransferMethod, UserName and Password",
    "Q28": "InsertMedia refuses Inserted and WriteProtected",
    "Q29": "Media slots have no actions, and take a PATCH",
    "Q30": "The first media slot is for the console only, and the second takes only DVDs",
    "Q31": "Ejecting finishes late, and inserting meanwhile gives 500",
    "Q32": "EjectMedia needs a JSON body, and fails on an empty slot",
    "Q33": "The session table holds eight",
    "Q34": "Sessions end after ten requests, whatever SessionTimeout says",
    "Q35": "Three bad logins lock the account",
    "Q36": "The service root needs a login, and a login with Authorization gives 415",
    "Q37": "TLS offers only AES256-SHA",
    "Q38": "Every other request is turned away as busy, in four different ways",
    "Q39": "An error's details are one object, with `MessageID`",
    "Q40": "GPUs and an empty socket are among the processors, and empty slots among the memory",
    "Q41": "Numbers come as text or `N/A`, in older fields, and drives under SmartStorage",
    "Q42": "Disks are in both Storage and SimpleStorage, the latter with virtual drives",
    "Q42b": "Storage is empty, and SimpleStorage includes virtual drives",
    "Q43": "Some MACs are invalid or the BMC's own link, and only the chassis names the model",
    "Q44": "The chassis names an empty rack",
}

MOMENT_SECONDS = 0.3
"""How long a quirk's passing state lasts."""


def known(names: Iterable[str]) -> set[str]:
    quirks = set(names)
    if unknown := sorted(quirks - QUIRKS.keys()):
        raise ValueError(f"no such quirk: {', '.join(unknown)}; they are named Q1 to Q44")
    return quirks
